'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { compileFunction } = require('node:vm')
const test = require('ava')
const markdown = require('markdown-it')({ linkify: true })
const { checkUrl, createPolicy, findUrls } = require('is-url-http')
const { NAMES } = require('../helpers/clients')
const { readExample, withRequire } = require('../helpers/docs')
const { root, run, temporaryFolder } = require('../helpers/project')
const { awkwardProse } = require('../helpers/prose')
const { setProxyVariables, startProxy } = require('../helpers/proxy')
const { createRandom } = require('../helpers/random')
const { sized } = require('../helpers/size')
const { ALLOWED, FORBIDDEN, fakeLookup, startServers } = require('../helpers/servers')

const recipe = (heading, name) =>
  compileFunction(`${withRequire(readExample('recipes.md', heading))}\nreturn ${name}`, ['require'])(require)

test('a form in a browser', t => {
  const form = Object.assign(new EventTarget(), { website: {}, problem: {} })
  const script = withRequire(readExample('recipes.md', 'A form in a browser'))
  compileFunction(script, ['require', 'document'])(require, { forms: [form] })
  const submit = typed => {
    form.website.value = typed
    const isSent = form.dispatchEvent(new Event('submit', { cancelable: true }))
    return [isSent, form.website.value, form.problem.value]
  }
  t.deepEqual(submit('localhost'), [false, 'localhost', 'The URL must point to the public internet.'])
  t.deepEqual(submit('Example.com'), [true, 'https://example.com/', ''])
})

test('a form field in zod', t => {
  const { website, optionalWebsite } = recipe('A form field in zod', '{ website, optionalWebsite }')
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

test('a media allowlist', t => {
  const sanitize = recipe('A media allowlist in a sanitiser', 'sanitize')
  t.is(
    sanitize('<img alt="a" src="https://A.cdn.example.com\\a.png">'),
    '<img alt="a" src="https://a.cdn.example.com/a.png" />'
  )
  t.is(sanitize('<video src="https://example.org\\@media.example.com/x.mp4"></video><img>'), '<video></video><img />')
})

test("a crawler's frontier", async t => {
  const { url, forbidden } = await startServers(t, 'http')
  const lookup = fakeLookup({ 'good.example.com': [ALLOWED], 'bad.example.com': [FORBIDDEN] })
  const { queue, add, fetchNext } = recipe(
    "A crawler's frontier",
    'createFrontier'
  )({ lookup, allowAddresses: [ALLOWED] })
  const [good, bad] = [url('good.example.com'), url('bad.example.com')]
  add(`${good}docs/page`, ['../a?utm_source=x#top', '/a/', '/%61', 'mailto:a@example.org', url(FORBIDDEN), bad])
  add(good, ['a', bad], 'javascript:1')
  add(good, ['../a'], '/docs/')
  t.deepEqual(queue, [`${good}a`, bad])
  t.true((await fetchNext()).ok)
  t.is((await t.throwsAsync(fetchNext())).cause.reason, 'NOT_PUBLIC')
  t.is(forbidden.seen, 0)
})

test('a link preview', async t => {
  const { url, port, forbidden } = await startServers(t, 'http')
  const lookup = fakeLookup({ 'good.example.com': [ALLOWED], 'bad.example.com': [FORBIDDEN] })
  const preview = recipe('A link preview', 'createPreviewer')({ lookup, ports: [port], allowAddresses: [ALLOWED] })
  t.deepEqual(await preview(`${url('good.example.com')}?title=Hello`), {
    url: `${url('good.example.com')}?title=Hello`,
    title: 'Hello'
  })
  await t.throwsAsync(preview(url(FORBIDDEN)), { message: /public internet/ })
  await t.throwsAsync(preview(`${url(ALLOWED)}?to=${url('bad.example.com')}`), { message: /public internet/ })
  await t.throwsAsync(preview('data:text/html,<title>Hello'), { message: /scheme/ })
  await t.throwsAsync(preview('hello'), { message: /must start with a scheme/ })
  t.is(forbidden.seen, 0)
})

test('a webhook sender', async t => {
  const { url, port, forbidden } = await startServers(t, 'http')
  const lookup = fakeLookup({ billing: [ALLOWED], 'bad.example.com': [FORBIDDEN] })
  const { check, send } = recipe('A webhook sender', 'createSender')({ lookup, trustHosts: [`http://billing:${port}`] })
  t.is(await send((await check(url('billing'))).href, {}), 200)
  t.is((await check(url('example.com'))).message, 'The URL must start with https://.')
  t.is((await check('https://bad.example.com')).code, 'NOT_PUBLIC')
  t.is((await t.throwsAsync(send(`https://bad.example.com:${port}/`, {}))).cause.reason, 'NOT_PUBLIC')
  await t.throwsAsync(send(`${url('billing')}?to=${url(FORBIDDEN)}`, {}))
  t.is(forbidden.seen, 0)
})

test("an agent's fetch tool", async t => {
  const { url, port } = await startServers(t, 'http')
  const lookup = fakeLookup({ 'wiki.example.com': [ALLOWED] })
  const fetchTool = recipe(
    "An agent's fetch tool",
    'createFetchTool'
  )({ lookup, trustHosts: [`wiki.example.com:${port}/team/*`] })
  const wiki = url('wiki.example.com')
  t.deepEqual(await fetchTool(`${wiki}team/a?to=/team/b`), { status: 200, text: ALLOWED })
  for (const page of ['admin', 'team/a?to=/admin']) {
    t.deepEqual(await fetchTool(wiki + page), { error: 'This host is not one of those allowed.' })
  }
  t.regex((await fetchTool('data:,hello')).error, /scheme/)
})

test.serial('behind an egress proxy', async t => {
  const { url, port, forbidden } = await startServers(t, 'http')
  const proxy = await startProxy(t, { names: NAMES, refusesTunnels: true })
  setProxyVariables(t, { HTTP_PROXY: proxy.url })
  const createDownloader = recipe('Behind an egress proxy', 'createDownloader')
  const lookup = fakeLookup({ ...NAMES, 'denied.example.com': [ALLOWED] })
  const download = createDownloader({ lookup, trustHosts: [`good.example.com:${port}`, `denied.example.com:${port}`] })
  t.is(await download(url('good.example.com')), ALLOWED)
  await t.throwsAsync(download(url('denied.example.com')), { message: /status 403/ })
  t.is((await t.throwsAsync(download(url('bad.example.com')))).cause.reason, 'NOT_PUBLIC')
  t.deepEqual(await proxy.stop(), [`GET good.example.com:${port}`, `GET denied.example.com:${port}`])
  t.is(forbidden.seen, 0)
})

test('reloading a blocklist in a running server', async t => {
  const { url } = await startServers(t, 'http')
  const file = path.join(temporaryFolder(), 'hosts.txt')
  const createReloadingFetch = recipe('Reloading a blocklist in a running server', 'createReloadingFetch')
  const { fetch, reload } = createReloadingFetch(file, { lookup: fakeLookup(NAMES), allowAddresses: [ALLOWED] })
  const good = url('good.example.com')
  const outcome = target =>
    fetch(target).then(
      response => response.text(),
      error => error.cause.entry ?? error.cause.reason
    )
  const load = list => fs.promises.writeFile(file, list).then(reload)

  t.is(await outcome(good), 'HOST_NOT_ALLOWED')
  await load('0.0.0.0 spam.example.com\n')
  t.is(await outcome(good), ALLOWED)
  const underWay = outcome(`${good}?to=${good}`)
  await load('0.0.0.0 good.example.com\n')
  t.deepEqual([await underWay, await outcome(good)], [ALLOWED, '.good.example.com'])
  await t.throwsAsync(load('<html>Not found</html>'), { code: 'ERR_NOT_A_HOST_LIST' })
  t.is(await outcome(good), '.good.example.com')
})

test('a policy in a worker thread', t => {
  const folder = temporaryFolder()
  fs.mkdirSync(path.join(folder, 'node_modules'))
  fs.symlinkSync(root, path.join(folder, 'node_modules/is-url-http'), 'junction')
  fs.writeFileSync(path.join(folder, 'example.js'), readExample('recipes.md', 'A policy in a worker thread'))
  t.is(run(folder, process.execPath, ['example.js']), "[ 'https://example.com' ]\n")
})

test('a redirect after signing in', t => {
  const locationFor = recipe('A redirect after signing in', 'locationFor')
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

test('a chat message as HTML', t => {
  const toHtml = recipe('A chat message as HTML', 'toHtml')
  const anchor = (href, text = href) => `<a href="${href}" rel="nofollow ugc noopener">${text}</a>`
  t.is(
    toHtml('<b>see</b> example.com/?a=1&gclid=2&b=3, &amp; javascript:alert(1)'),
    `&#60;b&#62;see&#60;/b&#62; ${anchor('https://example.com/?a=1&#38;b=3')}, &#38;amp; javascript:alert(1)`
  )
  t.is(toHtml(`example.com/"onclick='a'<i>b`), anchor('https://example.com/%22onclick=&#39;a&#39;%3Ci%3Eb'))
  t.is(
    toHtml('https://bücher.de/ü https://аррӏе.com'),
    `${anchor('https://xn--bcher-kva.de/%C3%BC', 'https://bücher.de/ü')} ${anchor('https://xn--80ak6aa92e.com/')}`
  )
  t.is(
    toHtml('https://example.com/שלום'),
    anchor('https://example.com/%D7%A9%D7%9C%D7%95%D7%9D', '<bdi dir="ltr">https://example.com/שלום</bdi>')
  )
})

test('moderation with a published blocklist', t => {
  const list = '# Spam\n0.0.0.0 spam.example.com\n||example.zip^\n'
  const refusedLinks = recipe('Moderation with a published blocklist', 'createModerator')(list)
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

test('moderation reports each generated link to a blocked host that is not a part of another link', t => {
  const refusedLinks = recipe('Moderation with a published blocklist', 'createModerator')('spam.example.com')
  const renderers = [recipe('A chat message as HTML', 'toHtml'), text => markdown.render(text)]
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

test('Markdown', t => {
  const render = recipe('Markdown', 'createRenderer')(createPolicy({ blockHosts: ['spam.example.com'] }))
  const refused =
    '[a](https://spam\\.example.com) <https://spam.example.com> https://spam.example.com ![b](//spam.example.com) [c][d] <mailto:a@a.io>\n\n[d]: https://spam.example.com'
  t.notRegex(render(refused), /<a|<img/)
  t.is(
    render('[**www.example.com**](HTTPS://Example.com)'),
    '<p><a href="https://example.com/"><strong>www.example.com</strong></a></p>\n'
  )
  t.regex(render('[log in at example.*com*](https://example.org)'), /class="misleading"/)
})

test("cleaning a document's links", t => {
  const cleanLinks = recipe("Cleaning a document's links", 'cleanLinks')
  t.is(
    cleanLinks('<a href="HTTP://A.io?a&#38;b"><a href="http://a.io/?a&amp;gclid=1&amp;b">', 'html'),
    '<a href="HTTP://A.io?a&#38;b"><a href="http://a.io/?a&amp;b">'
  )
  t.is(cleanLinks('[a](http://a.io/b\\)?utm\\_id=1)', 'markdown'), '[a](http://a.io/b\\))')
  t.is(cleanLinks('["http:\\/\\/a.io\\/?a\\u0026gclid=1"]', 'json'), '["http://a.io/?a"]')
  t.is(cleanLinks('See http://a.io/?gclid=1.'), 'See http://a.io/.')
})

test('links in an e-mail', async t => {
  const mail =
    'Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<a href=3D"https://example.co=\r\nm/?a=3D1&amp;b">x</a>'
  t.deepEqual(await recipe('Links in an e-mail', 'linksOfMail')(mail), ['https://example.com/?a=1&b'])
})

test('intranet hosts', t => {
  const intranet = recipe('Intranet hosts', 'intranet')
  for (const url of ['http://wiki/a', 'http://app.localhost:3000', 'https://git.corp.internal']) {
    t.true(intranet.test(url), url)
  }
  for (const url of ['http://other/', 'https://example.com']) t.is(intranet.check(url).code, 'HOST_NOT_ALLOWED')
  t.is(checkUrl('http://wiki', { allowHosts: ['wiki'] }).code, 'SINGLE_LABEL')
  t.is(checkUrl('http://app.localhost', { allowHosts: ['*.localhost'] }).code, 'UNKNOWN_TLD')
  t.true(checkUrl('http://app.localhost', { extraTlds: ['localhost', 'internal'] }).ok)
})
