'use strict'

const { createPolicy, findUrls } = require('../..')
const urlRegexSafe = require('../../entries/url-regex-safe')
const { hostileTexts } = require('../../__test__/helpers/hostile')
const { worstShapes } = require('../../__test__/helpers/pattern-texts')
const { reportGrowth } = require('./hostile-growth')

const OPTION_SETS = [{}, { auth: true }, { auth: true, strict: true }]

module.exports = () => {
  reportGrowth('Hostile text: findUrls', hostileTexts, findUrls)
  const everything = { escapes: ['html', 'json', 'markdown', 'defanged'], schemeless: 'all' }
  reportGrowth('Hostile text: findUrls, decoding', hostileTexts, text => findUrls(text, everything))
  const moderator = createPolicy({ ...everything, refused: true, unwrap: true, blockHosts: ['a.io', 'a.com/a'] })
  reportGrowth('Hostile text: findUrls, with blocked hosts', hostileTexts, moderator.find)
  const formats = createPolicy({ escapes: ['html', 'markdown'] })
  reportGrowth('Hostile text: findUrls, in HTML and Markdown', hostileTexts, formats.find)
  for (const options of OPTION_SETS) {
    const skipping = urlRegexSafe(options)
    // A plain copy skips nothing, so the pattern itself is tried at every position.
    for (const [kind, expression] of Object.entries({
      'as returned': skipping,
      'as a plain RegExp': new RegExp(skipping)
    })) {
      const title = `Hostile text: /url-regex-safe ${JSON.stringify(options)} ${kind}`
      reportGrowth(title, hostileTexts, text => `${text}" http://example.org/end`.match(expression))
    }
  }
  for (const [name, { options, make }] of Object.entries(worstShapes)) {
    const expression = urlRegexSafe(options)
    reportGrowth(`Worst text: /url-regex-safe ${JSON.stringify(options)}`, { [name]: make }, text =>
      text.match(expression)
    )
  }
  const exact = urlRegexSafe({ exact: true, auth: true })
  // These endings make the match fail as late as it can. They are added before the timing, as copying a long text can
  // cost more than matching it.
  for (const end of ['"', '\u3000"']) {
    const ended = Object.entries(hostileTexts).map(([name, make]) => [
      name,
      (/** @type {number} */ size) => make(size) + end
    ])
    const title = `Hostile text: /url-regex-safe {"exact":true,"auth":true} before ${JSON.stringify(end)}`
    reportGrowth(title, Object.fromEntries(ended), text => exact.test(text))
  }
}
