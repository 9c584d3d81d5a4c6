'use strict'

// Deriving and disposing policies, and keeping them through a call that never returned.

const vm = require('node:vm')
const test = require('ava')
const { checkUrl, createPolicy, findUrls, isUrlHttp } = require('is-url-http')
const { getSite } = require('is-url-http/site')
const engine = require('../lib/engine')

const hrefs = links => links.map(link => link.href)

test('a policy is taken wherever options are', t => {
  const policy = createPolicy({ blockHosts: ['example.org'], schemeless: false })
  const text = 'example.net https://example.org https://example.com'
  for (const links of [policy.find(text), findUrls(text, policy), createPolicy(policy).find(text)]) {
    t.deepEqual(hrefs(links), ['https://example.com/'])
  }
  t.is(checkUrl('https://example.org', policy).code, 'HOST_BLOCKED')
  t.deepEqual(
    ['https://example.com', ''].map(policy.find).map(links => links.length),
    [1, 0]
  )
})

test('with replaces the options that it states, and leaves the original as it was', t => {
  const original = createPolicy({ blockHosts: ['a.com'], ports: [443] })
  const codes = policy => ['https://a.com', 'https://b.com', 'http://c.com'].map(url => policy.check(url).code)
  const replaced = [undefined, 'HOST_BLOCKED', 'PORT_NOT_ALLOWED']
  t.deepEqual(codes(original.with({ blockHosts: ['b.com'] })), replaced)
  t.deepEqual(codes(original.with(createPolicy({ blockHosts: ['b.com'] }))), replaced)
  for (const same of [original, original.with({ blockHosts: undefined })]) {
    t.deepEqual(codes(same), ['HOST_BLOCKED', undefined, 'PORT_NOT_ALLOWED'])
  }
  t.is(original.with({ base: 'https://b.com/a/' }).normalize('../c'), 'https://b.com/c')
  t.throws(() => original.with({ ports: [-1] }), { instanceOf: TypeError, message: /ports.*-1/ })
  t.throws(() => original.with({ defaultScheme: 'http' }).with({ base: 'http://b.com' }), {
    message: /base.*defaultScheme/
  })
})

test('a disposed policy throws for any input, and those derived from it go on', t => {
  for (const key of ['dispose', Symbol.dispose]) {
    const policy = createPolicy({ blockHosts: ['a.com'] })
    const derived = policy.with({ strict: true })
    policy[key]()
    policy[key]()
    // This takes the handle that was freed.
    const next = createPolicy({ allowHosts: [] })
    const { dispose: _, with: derive, testLines, ...others } = policy
    const uses = [
      ...Object.values(others),
      input => checkUrl(input, policy),
      () => derive({}),
      () => testLines(Buffer.alloc(0))
    ]
    for (const use of uses) {
      for (const input of ['https://b.com', '', null]) t.throws(() => use(input), { message: /disposed/ })
    }
    t.deepEqual(
      [derived.test('https://a.com'), derived.test('https://b.com'), next.test('https://b.com')],
      [false, true, false]
    )
  }
})

test('a policy that is disposed while its input is converted throws', t => {
  const policy = createPolicy({ blockHosts: ['a.com'] })
  const input = {
    toString() {
      policy.dispose()
      return 'https://a.com'
    }
  }
  t.throws(() => policy.test(input), { message: /disposed/ })
})

test('null and undefined are EMPTY under a base', t => {
  const policy = createPolicy({ base: 'https://example.com/' })
  for (const input of [null, undefined]) {
    t.deepEqual([policy.check(input).code, policy.test(input), policy.normalize(input)], ['EMPTY', false, false])
  }
  t.is(policy.normalize('null'), 'https://example.com/null')
})

test('a blocked IPv4 address is blocked behind NAT64, and an allowed one is not allowed there', t => {
  const url = 'http://[64:ff9b::192.0.2.1]/'
  for (const entry of ['192.0.2.1', '192.0.2.0/24', '64:ff9b::/96']) {
    t.is(checkUrl(url, { blockHosts: [entry] }).code, 'HOST_BLOCKED')
  }
  t.true(checkUrl(url, { blockHosts: ['192.0.2.2'] }).ok)
  t.is(checkUrl(url, { allowHosts: ['192.0.2.1'] }).code, 'HOST_NOT_ALLOWED')
})

const INTERRUPTIONS = {
  'stack overflow': policy => {
    const descend = () => {
      try {
        descend()
      } catch {
        policy.check('http://bücher.de/a/../b')
      }
    }
    descend()
  },
  'vm timeout': policy => {
    const text = 'bücher.de/ü '.repeat(20_000)
    try {
      vm.runInNewContext('for (;;) policy.find(text)', { policy, text }, { timeout: 15 })
    } catch (error) {
      if (error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    }
  }
}

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  test.serial(`every policy answers as before after a ${name} during a call`, t => {
    const parent = createPolicy({ blockHosts: ['a.com'] })
    const [child, sibling, spare] = [{ base: 'https://b.com/' }, { ports: [80] }, {}].map(parent.with)
    parent.dispose()
    const first = engine.instance()
    for (let round = 0; round < 12; round++) {
      interrupt(child)
      if (round === 0) spare.dispose()
      t.deepEqual(['//a.com', '/c'].map(child.normalize), [false, 'https://b.com/c'])
      t.deepEqual(['http://a.com', 'http://b.com', 'https://b.com'].map(sibling.with({}).test), [false, true, false])
      t.deepEqual([isUrlHttp('http://é.fr'), hrefs(findUrls('é.fr'))], [true, ['https://xn--9ca.fr/']])
      t.is(getSite('http://a.b.co.uk'), 'b.co.uk')
      t.throws(() => parent.test('http://b.com'), { message: /disposed/ })
    }
    t.is(engine.instance() > first, engine.name === 'wasm')
  })
}

test.serial('a finaliser that runs after an interrupted call frees nothing else', async t => {
  require('node:v8').setFlagsFromString('--expose-gc')
  // A dead handle traps, and WebAssembly then restarts. The native engine never restarts, and would print a panic.
  function interrupt() {
    if (engine.name === 'wasm') t.throws(() => engine.test('', 2 ** 30))
  }
  for (let count = 0; count < 50; count++) createPolicy({ allowHosts: [] })
  interrupt()
  const collect = () => new Promise(resolve => setTimeout(resolve, 10, vm.runInNewContext('gc')()))
  const kept = Array.from({ length: 100 }, () => createPolicy({ blockHosts: ['a.com'] }))
  await collect()
  interrupt()
  kept.length = 50
  await collect()
  t.true(kept.every(policy => !policy.test('http://a.com') && policy.test('http://b.com')))
})
