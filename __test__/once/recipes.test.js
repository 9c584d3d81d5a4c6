'use strict'

const { compileFunction } = require('node:vm')
const test = require('ava')
const { checkUrl } = require('is-url-http')
const { readExample } = require('../helpers/docs')
const { ALLOWED, FORBIDDEN, fakeLookup, startServers } = require('../helpers/servers')

const recipe = (heading, name) => compileFunction(`${readExample('recipes.md', heading)}\nreturn ${name}`, ['require'])(require)

test('a form field', t => {
  const website = recipe('A form field', 'website')
  t.is(website.parse(' Example.com '), 'https://example.com/')
  t.regex(website.safeParse('example.con').error.issues[0].message, /top-level domain.* Did you mean https:\/\/example\.com\/\?$/)
  t.false(website.safeParse('localhost').success)
})

test('a media allowlist', t => {
  const sanitize = recipe('A media allowlist in a sanitiser', 'sanitize')
  t.is(sanitize('<img alt="a" src="https://A.cdn.example.com\\a.png">'), '<img alt="a" src="https://a.cdn.example.com/a.png" />')
  t.is(sanitize('<video src="https://example.org\\@media.example.com/x.mp4"></video><img>'), '<video></video><img />')
})

test("a crawler's frontier", async t => {
  const { url, forbidden } = await startServers(t, 'http')
  const lookup = fakeLookup({ 'good.example.com': [ALLOWED], 'bad.example.com': [FORBIDDEN] })
  const { queue, add, fetchNext } = recipe("A crawler's frontier", 'createFrontier')({ lookup, allowAddresses: [ALLOWED] })
  const [good, bad] = [url('good.example.com'), url('bad.example.com')]
  add(`${good}docs/page`, ['../a?utm_source=x#top', '/a/', '/%61', 'mailto:a@example.org', url(FORBIDDEN), bad])
  add(good, ['a', bad])
  t.deepEqual(queue, [`${good}a`, bad])
  t.true((await fetchNext()).ok)
  t.is((await t.throwsAsync(fetchNext())).cause.reason, 'NOT_PUBLIC')
  t.is(forbidden.seen, 0)
})

test('a link preview', async t => {
  const { url, port, forbidden } = await startServers(t, 'http')
  const lookup = fakeLookup({ 'good.example.com': [ALLOWED], 'bad.example.com': [FORBIDDEN] })
  const preview = recipe('A link preview', 'createPreviewer')({ lookup, ports: [port], allowAddresses: [ALLOWED] })
  t.deepEqual(await preview(`${url('good.example.com')}?title=Hello`), { url: `${url('good.example.com')}?title=Hello`, title: 'Hello' })
  await t.throwsAsync(preview(url(FORBIDDEN)), { message: /public internet/ })
  const error = await t.throwsAsync(preview(`${url(ALLOWED)}?to=${url('bad.example.com')}`))
  t.is(error.cause.reason, 'NOT_PUBLIC')
  t.is(forbidden.seen, 0)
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
})

test('moderation with a published blocklist', t => {
  const moderate = recipe('Moderation with a published blocklist', 'createModerator')('# Spam\n0.0.0.0 spam.example.com\n||example.zip^\n')
  const blocked = ['a.SPAM.example.com', 'get example.zip', 'herehttps://spam.example.com', 'https://me@spam.example.com', 'https://spam.example.com./a']
  for (const message of blocked) t.is(moderate(message), 'block', message)
  t.is(moderate('https://spam.example.com:port/'), 'review')
  t.is(moderate('see example.com, README.md or http://wiki/a'), 'allow')
})

test('intranet hosts', t => {
  const intranet = recipe('Intranet hosts', 'intranet')
  for (const url of ['http://wiki/a', 'http://app.localhost:3000', 'https://git.corp.internal']) t.true(intranet.test(url), url)
  for (const url of ['http://other/', 'https://example.com']) t.is(intranet.check(url).code, 'HOST_NOT_ALLOWED')
  t.is(checkUrl('http://wiki', { allowHosts: ['wiki'] }).code, 'SINGLE_LABEL')
  t.is(checkUrl('http://app.localhost', { allowHosts: ['*.localhost'] }).code, 'UNKNOWN_TLD')
  t.true(checkUrl('http://app.localhost', { extraTlds: ['localhost', 'internal'] }).ok)
})
