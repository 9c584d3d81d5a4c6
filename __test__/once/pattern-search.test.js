'use strict'

// Holds every shortcut of /url-regex-safe to a plain RegExp of the same source.

const test = require('ava')
const urlRegexSafe = require('is-url-http/url-regex-safe')
const { urlParts } = require('../../lib/pattern/parts')
const { SkippingRegExp } = require('../../lib/pattern/skipping-regexp')
const { patternText, worstShapes } = require('../helpers/pattern-texts')
const { createRandom } = require('../helpers/random')
const { sized } = require('../helpers/size')

const ODD_TLDS = ['co', 'CO.a', 'a-', '-', 'a b', 'b/', '中', '1']
const OPTION_SETS = [
  {},
  { auth: true, trailingPeriod: true },
  { strict: true },
  { strict: true, auth: true },
  { tlds: [] },
  { tlds: ODD_TLDS, auth: true },
  { tlds: ['', 'com'], localhost: false, ipv4: false, ipv6: false }
]

// The expression for these options, and a count of how often each of its parts has matched and failed.
function watched(options) {
  const parts = urlParts({ localhost: true, ipv4: true, ipv6: true, ...options })
  const counts = {}
  for (const [name, part] of Object.entries(parts).filter(([, value]) => value instanceof RegExp)) {
    const count = { matched: 0, failed: 0 }
    counts[name] = count
    part.exec = text => {
      const match = RegExp.prototype.exec.call(part, text)
      count[match ? 'matched' : 'failed']++
      return match
    }
  }
  return { expression: new SkippingRegExp(urlRegexSafe(options).source, 'gi', parts), counts }
}

function execAll(expression, text) {
  const found = []
  for (let match = expression.exec(text); match !== null; match = expression.exec(text)) {
    found.push([match.index, match[0], expression.lastIndex])
  }
  return found
}

const USES = [
  execAll,
  (expression, text) => [expression.exec(text), expression.test(text), expression.exec(text)?.index],
  (expression, text) => [...text.matchAll(expression)].map(match => [match.index, ...match]),
  (expression, text) => [
    text.search(expression),
    text.split(expression),
    text.split(expression, 2),
    text.split(expression, 0)
  ],
  (expression, text) => [
    text.match(expression),
    text.replace(expression, (...args) => args.slice(0, 2) + (args.at(-1) === text))
  ],
  (expression, text) => text.slice(0, 200).replace(expression, "<$&|$`|$'|$$&|$1|$<a>|$"),
  // A search that is under way must notice a step back, a step forward and another text.
  (expression, text) =>
    [-9, 0, 5, -1, 0].map((step, round) => {
      expression.lastIndex += step
      return [expression.exec(round === 4 ? `a.${text}` : text), expression.lastIndex]
    })
]

for (const options of OPTION_SETS) {
  test(`every method agrees with a plain RegExp: ${JSON.stringify(options)}`, t => {
    const random = createRandom()
    const { expression, counts } = watched(options)
    const plain = new RegExp(expression)
    const rare = Object.values(worstShapes).map(({ make }) => make(300))
    const texts = ['', ...Array.from({ length: sized(60, 5000) }, () => patternText(random))]
    const cases = [...rare.map(text => [text, execAll]), ...texts.map(text => [text, random.pick(USES)])]
    for (const [text, use] of cases) {
      const lastIndex = use === execAll && text.length >= 300 ? 0 : random.below(random.pick([1, text.length + 2]))
      const [got, expected] = [expression, plain].map(one => [
        use(Object.assign(one, { lastIndex }), text),
        one.lastIndex
      ])
      t.deepEqual(got, expected, JSON.stringify({ text, lastIndex }))
    }
    const unreached = Object.keys(counts).filter(name => counts[name].matched + counts[name].failed === 0)
    t.deepEqual(unreached, [])
    t.true(counts.url.matched > 0 && (options.ipv4 === false || counts.addressUrl.matched > 0))
  })
}

test('addresses and credentials are found inside a name that is too long', t => {
  const name = 'co.'.repeat(200)
  for (const [options, text, expected] of [
    [{}, `${name}1.2.3.4.${name}-`, '1.2.3.4'],
    [{ strict: true }, `。www.${name}www.localhost.www.${name}-`, 'www.localhost']
  ]) {
    const { expression, counts } = watched(options)
    t.is(text.match(expression)[0], expected)
    t.true(counts.otherClue.matched > 0)
  }
  const text = `www.${name}\u3000www.${'u'.repeat(300)}!@a.co`
  const expression = urlRegexSafe({ strict: true, auth: true })
  t.deepEqual(text.match(expression), text.match(new RegExp(expression)))
})

test('the costly part is not tried where no TLD follows', t => {
  for (const name of [
    '（www.',
    'a.b。',
    '62 ¡ and a dot',
    'strict: （www.1',
    '。localhost.cox',
    'strict: （www.1.1.1.1',
    'co.'
  ]) {
    const { options, make } = worstShapes[name]
    const { expression, counts } = watched(options)
    execAll(expression, make(20000))
    // One `exec` goes on from where the last stopped reading.
    t.true(counts.upToTld.matched < 200, name)
    t.true(counts.url.matched + counts.url.failed < 200, name)
  }
})

test('lastIndex is read as the standard says', t => {
  const text = 'a.com b.com'
  for (const lastIndex of [-1, 1.9, '6', NaN, undefined, Infinity, 11, 12]) {
    const [got, expected] = [urlRegexSafe(), new RegExp(urlRegexSafe())].map(one =>
      execAll(Object.assign(one, { lastIndex }), text)
    )
    t.deepEqual(got, expected, String(lastIndex))
  }
})

test('a copy with other flags, or a new pattern, skips nothing', t => {
  const expression = urlRegexSafe({ tlds: ['com'] })
  const text = 'a.com, B.COM and c.com'
  for (const flags of ['', 'g', 'i', 'iy', 'ig', 'dgi']) {
    const [got, expected] = [expression.constructor, RegExp].map(Class =>
      USES.slice(3).map(use => use(new Class(expression, flags), text))
    )
    t.deepEqual(got, expected, flags)
  }
  t.deepEqual(text.match(expression.compile('and', 'g')), ['and'])
})

test('match and replace call the exec of a subclass', t => {
  const expression = urlRegexSafe()
  class Shouting extends expression.constructor {
    exec(text) {
      const match = super.exec(text)
      return match && Object.assign(match, { 0: match[0].toUpperCase() })
    }
  }
  t.deepEqual('see a.com'.match(new Shouting(expression)), ['A.COM'])
  t.is('see a.com'.replace(new Shouting(expression), '<$&>'), 'see <A.COM>')
})
