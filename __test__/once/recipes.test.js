'use strict'

const { compileFunction } = require('node:vm')
const test = require('ava')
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

test('external links', t => {
  const externalLinks = recipe("A page's external links", 'externalLinks')
  const hrefs = ['../a', '#top', 'mailto:a@example.org', '//shop.example.co.uk', '\\\\example.org', 'https://example.org/', '//other.co.uk/a']
  t.deepEqual(externalLinks('https://www.example.co.uk/a/b', hrefs), ['https://example.org/', 'https://other.co.uk/a'])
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
