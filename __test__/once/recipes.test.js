'use strict'

// Runs each example of the manual that shows no result.

const test = require('ava')
const markdown = require('markdown-it')({ linkify: true })
const { checkUrl, createPolicy, findUrls } = require('is-url-http')
const { guardOptions, refuses } = require('../helpers/clients')
const { readExample } = require('../helpers/docs')
const { ARROW, EXAMPLES, runExample } = require('../helpers/examples')
const { requireOn } = require('../helpers/manual-network')
const { awkwardProse } = require('../helpers/prose')
const { createRandom } = require('../helpers/random')
const { sized } = require('../helpers/size')
const { ALLOWED, startServers } = require('../helpers/servers')

const requireInExample = requireOn(guardOptions())
const tested = new Set()

// `use` gets a function that runs the example under that heading, and gives its exports.
function testExample(page, heading, use) {
  const code = readExample(page, heading)
  tested.add(code)
  test(heading, t => use(t, scope => runExample(code, { require: requireInExample, ...scope })))
}

const testRecipe = (heading, use) => testExample('recipes.md', heading, use)

test('each example that shows no result has a test here', t => {
  t.deepEqual(
    EXAMPLES.filter(({ code }) => !code.includes(ARROW) && !tested.has(code)),
    []
  )
})

for (const heading of ['With axios, got or node:http', 'With undici']) {
  testExample('guard.md', heading, async (t, load) => {
    const { url } = await startServers(t, 'http')
    const { download } = await load()
    t.is(await download(url('good.example.com')), ALLOWED)
    await refuses(t, download(url('bad.example.com')), 'NOT_PUBLIC')
  })
}

testRecipe('A form in a browser', async (t, load) => {
  const form = Object.assign(new EventTarget(), { website: {}, problem: {} })
  await load({ document: { querySelector: () => form } })
  const submit = typed => {
    form.website.value = typed
    const isSent = form.dispatchEvent(new Event('submit', { cancelable: true }))
    return [isSent, form.website.value, form.problem.value]
  }
  t.deepEqual(submit('localhost'), [false, 'localhost', 'The URL must point to the public internet.'])
  t.deepEqual(submit('Example.com'), [true, 'https://example.com/', ''])
})

testRecipe('A form field in zod', async (t, load) => {
  const { website, optionalWebsite } = await load()
  t.deepEqual(
    ['', undefined, 'example.com'].map(input => optionalWebsite.parse(input)),
    [undefined, undefined, 'https://example.com/']
  )
  t.regex(optionalWebsite.safeParse('example.con').error.issues[0].message, /Did you mean/)
  t.is(website.parse(' Example.com '), 'https://example.com/')
  t.regex(
    website.safeParse('example.con').error.issues[0].message,
    /top-level domain.* Did you mean https:\/\/example\.com\/\?$/
  )
  t.false(website.safeParse('localhost').success)
})

testRecipe('A media allowlist in a sanitiser', async (t, load) => {
  const { sanitize } = await load()
  t.is(
    sanitize('<img alt="a" src="https://A.cdn.example.com\\a.png">'),
    '<img alt="a" src="https://a.cdn.example.com/a.png" />'
  )
  t.is(sanitize('<video src="https://example.org\\@media.example.com/x.mp4"></video><img>'), '<video></video><img />')
})

testRecipe("A crawler's frontier", async (t, load) => {
  const { queue, add } = await load()
  const site = 'https://example.com/'
  add(`${site}docs/page`, ['#top', '../a?utm_source=x#top', '/a/', '/%61', 'mailto:a@example.org', 'http://127.0.0.1/'])
  add(site, ['a', 'b'], 'javascript:1')
  add(site, ['../a', 'c'], '/docs/')
  t.deepEqual(queue, [`${site}a`, `${site}b`, `${site}docs/c`])
})

testRecipe('A link preview', async (t, load) => {
  // "Чай" in windows-1251.
  const cyrillic = before => Buffer.from(`${before}<title>\xd7\xe0\xe9</title>`, 'latin1')
  // Each is a content type, a body and its title.
  const pages = [
    ['text/html', '<TITLE data-rh="true">\n  Tea &amp; caf&eacute; < 3\n</TITLE>', 'Tea & café < 3'],
    ['text/html; charset=windows-1251', cyrillic(''), 'Чай'],
    ['text/html, text/html', cyrillic('<meta charset="windows-1251">'), 'Чай'],
    ['', '<!-- <title>Old</title> --><title>Чай</title><svg><title>Icon</title></svg>', 'Чай'],
    ['text/html', `<style>${'a{}'.repeat(300_000)}</style><title>Late</title>`, 'Late'],
    ['text/html', '<b>'.repeat(500_000) + '</i>'.repeat(500_000), '']
  ]
  const { url, forbidden } = await startServers(t, 'http', (request, response) => {
    const page = pages[request.url.slice(1)]
    response.writeHead(page ? 200 : 404, { 'content-type': page?.[0] ?? '' }).end(page?.[1])
  })
  const { titleOf } = await load()
  for (const [index, [, , title]] of pages.entries()) t.is(await titleOf(url('good.example.com') + index), title)
  await t.throwsAsync(titleOf(`${url('good.example.com')}gone`), { message: /status 404/ })
  await refuses(t, titleOf(url('bad.example.com')), 'NOT_PUBLIC')
  t.is(forbidden.seen, 0)
})

testRecipe('A webhook sender', async (t, load) => {
  const { url, forbidden } = await startServers(t, 'https')
  const { check, send } = await load()
  const [good, bad] = [url('good.example.com'), url('bad.example.com')]
  t.is(await send((await check(good)).href, {}), 200)
  t.is((await check('http://good.example.com')).message, 'The URL must start with https://.')
  t.is((await check(bad)).code, 'NOT_PUBLIC')
  await refuses(t, send(bad, {}), 'NOT_PUBLIC')
  t.is((await t.throwsAsync(send(`${good}?to=${good}`, {}))).cause.code, 'ERR_TOO_MANY_REDIRECTS')
  t.is(forbidden.seen, 0)
})

testRecipe('A redirect after signing in', async (t, load) => {
  const { locationFor } = await load()
  t.deepEqual(['/a?b', '/.//example.org'].map(locationFor), [
    'https://app.example.com/a?b',
    'https://app.example.com//example.org'
  ])
  for (const next of [
    undefined,
    '//example.org',
    '/\\example.org',
    'http://app.example.com/a',
    'https://app.example.com:8/',
    'javascript:1'
  ]) {
    t.is(locationFor(next), 'https://app.example.com/', next)
  }
})

testRecipe('A chat message as HTML', async (t, load) => {
  const { toHtml } = await load()
  const anchor = (href, text = href) => `<a href="${href}" dir="ltr" rel="nofollow ugc">${text}</a>`
  t.is(
    toHtml('<b>see</b> example.com, &amp; javascript:alert(1)'),
    `&#60;b&#62;see&#60;/b&#62; ${anchor('https://example.com/', 'example.com')}, &#38;amp; javascript:alert(1)`
  )
  t.is(
    toHtml(`example.com/"onclick='a'<i>b`),
    anchor('https://example.com/%22onclick=&#39;a&#39;%3Ci%3Eb', 'example.com/&#34;onclick=&#39;a&#39;&#60;i&#62;b')
  )
  t.is(
    toHtml('bücher.de/ü https://аррӏе.com'),
    `${anchor('https://xn--bcher-kva.de/%C3%BC', 'bücher.de/ü')} ${anchor('https://xn--80ak6aa92e.com/')}`
  )
  t.is(toHtml('example.com/\u202egpj.exe'), anchor('https://example.com/%E2%80%AEgpj.exe'))
})

testRecipe('Moderation with a published blocklist', async (t, load) => {
  const list = '# Spam\n0.0.0.0 spam.example.com\n||example.zip^\n'
  const refusedLinks = (await load()).createModerator(list)
  const blocked = [
    'a.SPAM.example.com',
    'herehttps://spam.example.com',
    'https://me@spam.example.com',
    'https://spam.example.com./a',
    '[x](https://spam\\.example.com)',
    'README.md?https://spam.example.com',
    'hxxp://spam[.]example.com',
    '![x](https:spam.example.com)',
    'https://www.google.com/url?q=https%3A%2F%2Fspam.example.com'
  ]
  for (const message of blocked) t.like(refusedLinks(message), [{ code: 'HOST_BLOCKED' }], message)
  t.like(refusedLinks('get `example.zip`'), [{ text: 'example.zip', entry: '.example.zip' }])
  t.like(refusedLinks('https://example.com:port/'), [{ code: 'INVALID_PORT' }])
  t.like(refusedLinks('https://**spam.example.com**'), [{ code: 'INVALID_LABEL' }])
  t.deepEqual(refusedLinks('see README.md, [this](/a), ann@example.com or youtube.com/redirect?q=example.com'), [])
})

test('moderation reports each generated link to a blocked host that is not a part of another link', async t => {
  const { createModerator } = await runExample(readExample('recipes.md', 'Moderation with a published blocklist'))
  const { toHtml } = await runExample(readExample('recipes.md', 'A chat message as HTML'))
  const refusedLinks = createModerator('spam.example.com')
  const renderers = [toHtml, text => markdown.render(text)]
  const random = createRandom()
  const { pick, some } = random
  const host = () =>
    [...'spam.example.com']
      .map(letter =>
        random.chance(6)
          ? pick([
              `&#${letter.charCodeAt(0)};`,
              `\\${letter}`,
              `%${letter.charCodeAt(0).toString(16)}`,
              `${letter}\u00ad`
            ])
          : letter
      )
      .join('')
  const glue = () =>
    some(2, () =>
      pick([
        ...'[]()<>*_`"|?#/@\\.,:= \n',
        '](',
        '[x](',
        '[x]: ',
        '[x]',
        '![x](',
        'README.md',
        'a.com',
        'https://a.com/',
        'ftp://',
        'mailto:',
        awkwardProse(random)
      ])
    ).join('')
  const isBlocked = url =>
    /(^|\.)spam\.example\.com\.?$/.test(
      checkUrl(url, { base: 'https://example.org', hosts: 'any', credentials: true }).hostname
    )
  let linked = 0
  for (let made = 0; made < sized(4000, 100_000); made++) {
    const before = glue() + glue()
    const link = pick([`https://${host()}`, `http://${host()}`, `www.${host()}`, pick(['//', '']) + 'spam.example.com'])
    const message = before + link + glue() + pick(['', ')', '>'])
    const urls = renderers.flatMap(render =>
      [...render(message).matchAll(/ (?:href|src)="([^"]*)"/g)].map(match =>
        markdown.utils.unescapeAll(match[1].replaceAll('\\', '\\\\'))
      )
    )
    const holdsLink = ({ start, end }) => start < before.length && before.length < end
    if (!urls.some(isBlocked) || findUrls(message, { escapes: ['html', 'markdown'] }).some(holdsLink)) continue
    linked++
    if (refusedLinks(message).length === 0) t.fail(JSON.stringify(message))
  }
  t.true(linked > 500)
})

testRecipe('Markdown', async (t, load) => {
  const render = (await load()).createRenderer(createPolicy({ blockHosts: ['spam.example.com'] }))
  const refused =
    '[a](https://spam\\.example.com) <https://spam.example.com> https://spam.example.com ![b](//spam.example.com) [c][d] <mailto:a@a.io>\n\n[d]: https://spam.example.com'
  t.notRegex(render(refused), /<a|<img/)
  t.is(
    render('[**www.example.com**](HTTPS://Example.com)'),
    '<p><a href="https://example.com/"><strong>www.example.com</strong></a></p>\n'
  )
})
