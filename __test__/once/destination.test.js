'use strict'

const test = require('ava')
const { checkUrl, createPolicy } = require('is-url-http')
const { createFetch } = require('is-url-http/fetch')
const { checkDestination } = require('is-url-http/guard')
const { NAMES, clients, guardOptions } = require('../helpers/clients')
const { startProxy } = require('../helpers/proxy')
const { createRandom } = require('../helpers/random')
const { ALLOWED, FORBIDDEN, fakeLookup, startServers } = require('../helpers/servers')
const { sized } = require('../helpers/size')

const failing = code => () => Promise.reject(Object.assign(new Error('No answer'), { code }))

test("it gives checkUrl's result with the addresses, and connects to nothing", async t => {
  const { url, allowed } = await startServers(t, 'http')
  const good = url('GOOD.example.com')
  t.deepEqual(await checkDestination(good, guardOptions()), { ...checkUrl(good), addresses: [ALLOWED] })
  t.like(await checkDestination(url('0x7f.1'), createPolicy({ allowAddresses: [ALLOWED] })), { addresses: [ALLOWED] })
  t.deepEqual(await checkDestination(url('mixed.example.com'), guardOptions()), {
    ok: false,
    code: 'NOT_PUBLIC',
    message: checkUrl(url(FORBIDDEN), { network: 'public' }).message,
    address: FORBIDDEN
  })
  t.is(allowed.seen, 0)
})

test('a URL that checkUrl refuses is not looked up', async t => {
  const lookup = fakeLookup(NAMES)
  for (const url of [undefined, 'htps://example.com', 'https://me:pw@good.example.com', 'http://localhost']) {
    t.deepEqual(await checkDestination(url, { lookup }), checkUrl(url, { network: 'public' }))
  }
  t.deepEqual(lookup.asked, [])
})

test("allowHosts is about the name, and blockHosts about the name's addresses too", async t => {
  const check = (url, options) => checkDestination(url, guardOptions({ allowHosts: ['*.example.com'], ...options }))
  t.true((await check('https://good.example.com')).ok)
  t.like(await check('https://good.example.com', { blockHosts: ['127.0.0.0/8'] }), {
    code: 'HOST_BLOCKED',
    address: ALLOWED,
    entry: '127.0.0.0/8'
  })
})

test('a name that does not exist is a verdict, and any other failure of the lookup rejects', async t => {
  const check = (lookup, more) => checkDestination('https://example.com', { lookup, ...more })
  for (const lookup of [failing('ENOTFOUND'), failing('ENODATA'), fakeLookup({})]) {
    t.like(await check(lookup), { ok: false, code: 'HOST_NOT_FOUND' })
  }
  for (const code of ['EAI_AGAIN', 'ESERVFAIL']) await t.throwsAsync(check(failing(code)), { code })
  await t.throwsAsync(
    check(() => {}, { timeout: 10 }),
    { code: 'ETIMEOUT' }
  )
})

test('a signal cancels it, and a bad option rejects', async t => {
  const check = options => checkDestination('https://example.com', { lookup: () => {}, ...options })
  const reason = new Error('cancelled')
  await t.throwsAsync(check({ signal: AbortSignal.abort(reason) }), { is: reason })
  const controller = new AbortController()
  const checking = check({ signal: controller.signal })
  controller.abort(reason)
  await t.throwsAsync(checking, { is: reason })
  for (const options of [{ signal: 1 }, { allowHost: [] }, { lookup: false }, { timeout: '1s' }]) {
    await t.throwsAsync(check(options), { instanceOf: TypeError, message: new RegExp(Object.keys(options)[0]) })
  }
})

const HOST_NAMES = ['a.example.com', 'b.example.com', 'example.org', 'intranet', 'x.localhost']

// Every answer is a loopback address, and every URL leads to one of the two servers if it leads anywhere.
function createCase({ pick, chance, some }, port) {
  const addresses = [ALLOWED, FORBIDDEN]
  const host = () => pick([...HOST_NAMES, '*.example.com', '.example.org', ...addresses, '127.0.0.0/8'])
  const origin = () => pick([host, host, () => `${host()}:${pick([port, 1, '*'])}`, () => `http://${host()}:${port}`])()
  const entry = () => (chance(25) ? `${pick(HOST_NAMES)}:${port}/team` : origin())
  const choices = {
    allowAddresses: () => some(2, () => pick(addresses)),
    allowHosts: () => some(4, entry),
    blockHosts: () => some(2, origin),
    trustHosts: () => some(4, entry),
    hosts: () => 'any',
    network: () => pick(['any', 'public']),
    ports: () => [pick([port, port, 443])],
    schemes: () => [pick(['http', 'http', 'https'])]
  }
  const stated = Object.entries(choices).filter(([name]) => chance(name === 'allowAddresses' ? 70 : 35))
  const options = Object.fromEntries(stated.map(([name, make]) => [name, make()]))

  const address = () => pick([ALLOWED, ALLOWED, FORBIDDEN, `::ffff:${ALLOWED}`, '0x7f.1'])
  const answer = chance(90) ? [address(), ...some(1, address)] : []
  const lookup = chance(95) ? async () => answer : failing(pick(['ENOTFOUND', 'EAI_AGAIN']))
  const spelled = pick([...HOST_NAMES, ...HOST_NAMES, ...addresses, 'A.Example.com', 'a.example.com.', '0x7f.2'])
  const path = pick(['', 'team', 'team/a?b', 'teams', 'team/../admin', 'team/..%2fadmin', 'admin#/team'])
  return { url: `http://${spelled}:${port}/${path}`, options, lookup, answer }
}

test('it agrees with the guard on generated URLs, policies and answers of a lookup', async t => {
  const { port } = await startServers(t, 'http')
  const proxy = await startProxy(t, { names: Object.fromEntries(HOST_NAMES.map(name => [name, [ALLOWED]])) })
  const guards = {
    agents: (url, options) => clients['http.get'](options)(url),
    fetch: fetchOnce,
    proxied: (url, options) => fetchOnce(url, { ...options, proxy: proxy.url })
  }
  async function fetchOnce(url, options) {
    const fetch = createFetch(options)
    const text = fetch(url).then(response => response.text())
    await text.finally(fetch.close)
  }
  const summarize = ({ code, reason, address, entry }) => ({
    code: code === 'ENOTFOUND' ? 'HOST_NOT_FOUND' : (reason ?? code),
    address,
    entry
  })

  const random = createRandom()
  const seen = new Set()
  for (let made = 0; made < sized(200, 10_000); made++) {
    const { url, options, lookup, answer } = createCase(random, port)
    const expected = summarize(await checkDestination(url, { ...options, lookup }).catch(error => error))
    const name = random.pick(Object.keys(guards))
    const outcome = await guards[name](url, { ...options, lookup }).then(
      () => ({}),
      error => error.cause ?? error
    )
    t.deepEqual(summarize(outcome), expected, JSON.stringify({ name, url, options, answer }))
    // Without a path in its lists, createFetch leaves every check to the connector.
    if (name === 'fetch') seen.add(JSON.stringify(options).includes('/team') ? 'screened' : 'connector alone')
    seen.add(`${expected.code ?? 'ok'}${expected.address ? ' of an address' : ''}`)
  }
  const kinds = ['ok', 'NOT_PUBLIC', 'HOST_BLOCKED', 'HOST_NOT_ALLOWED', 'HOST_NOT_FOUND', 'EAI_AGAIN']
  kinds.push('NOT_PUBLIC of an address', 'INVALID_HOST of an address', 'screened', 'connector alone')
  for (const kind of kinds) t.true(seen.has(kind), kind)
})
