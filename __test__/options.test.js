'use strict'

// What ties the option table to the core and the types, and how options are read.

const vm = require('node:vm')
const test = require('ava')
const { checkUrl, cleanUrl, createPolicy, findUrls } = require('is-url-http')
const { getSite } = require('is-url-http/site')
const urlRegexSafe = require('is-url-http/url-regex-safe')
const { CompiledPolicy } = require('../lib/policy/compiled')
const { vocabulary } = require('../lib/engine/calls')
const { OPTION_NAMES } = require('../lib/policy/is-options')
const { OPTIONS } = require('../lib/policy/option-table')
const { awkwardUrls } = require('./helpers/awkward')
const { ALL_PAGES, readPage } = require('./helpers/docs')
const { POLICIES } = require('./helpers/policies')
const { root, run } = require('./helpers/project')
const { createRandom } = require('./helpers/random')

const captured = (text, pattern) => [...text.matchAll(pattern)].map(match => match[1])
const declaration = start =>
  readPage('index.d.ts')
    .split(start)[1]
    .split(/\n\n {2}\S|\n}/)[0]
const docs = ALL_PAGES.filter(page => page.startsWith('docs/'))
  .map(readPage)
  .join('')
// A row starts with the option's name, or with an example such as `{ unwrap: true }`.
const firstCells = captured(docs, /^\| (.*?) \|/gm)
  .join()
  .replaceAll('`{ ', '`')
const names = OPTIONS.map(option => option.name)

test('the table has the options of the core and the types, each with a flag, a doc line and a test policy', t => {
  const declared = captured(declaration('interface PolicyOptions'), /^ {4}(\w+)\?:/gm)
  t.deepEqual(names, vocabulary.options, 'lib/policy/option-table.js needs the options of src/options.rs, in order.')
  t.deepEqual(OPTION_NAMES, names, 'lib/policy/is-options.js needs the options of the table, in order.')
  t.deepEqual(declared, names, 'PolicyOptions in index.d.ts needs the options of the table, in order.')

  const lacking = has => OPTIONS.filter(option => !has(option)).map(option => option.name)
  const withoutFlag = lacking(({ flags }) => flags.length > 0)
  const withoutDocs = lacking(({ name }) => firstCells.includes(`\`${name}`))
  const withoutPolicy = lacking(({ name }) => POLICIES.some(options => name in options))
  t.deepEqual(withoutFlag, [], 'Each option needs a flag in lib/policy/option-table.js.')
  t.deepEqual(withoutDocs, [], "Each option needs a row in a table of docs/, such as options.md's.")
  t.deepEqual(withoutPolicy, [], 'Each option needs a use in __test__/helpers/policies.js.')
})

test('the core takes every choice in the table', t => {
  for (const { name, choices } of OPTIONS) {
    for (const value of choices) t.notThrows(() => createPolicy({ [name]: value }))
  }
})

test("the types and the docs have the core's codes and scopes", t => {
  const codes = [...new Set(vocabulary.refusals.map(([code]) => code))]
  t.deepEqual(captured(declaration('type Code'), /'(\w+)'/g), codes)
  t.deepEqual(captured(readPage('docs/api.md'), /^\| `([A-Z_\d]+)` \|/gm), codes)
  t.deepEqual(captured(declaration('type Scope'), /'([\w-]+)'/g), vocabulary.scopes)
})

test.serial('no option is read from Object.prototype, of this realm or another', t => {
  const pollution = { hosts: 'any', schemeless: false, allowHosts: [], tlds: ['local'] }
  const foreign = vm.runInNewContext('Object.assign(Object.prototype, pollution), {}', { pollution })
  t.teardown(() => Object.keys(pollution).forEach(name => delete Object.prototype[name]))
  Object.assign(Object.prototype, pollution)
  for (const options of [undefined, {}, { strict: true }, Object.create({}), foreign]) {
    const verdicts = ['http://intranet', 'http://example.com'].map(url => [
      checkUrl(url, options).ok,
      createPolicy().with(options).test(url)
    ])
    t.deepEqual(verdicts, [
      [false, false],
      [true, true]
    ])
    t.deepEqual([findUrls('example.com', options).length, getSite('http://intranet', options)], [1, false])
  }
  t.is(checkUrl('http://intranet', { hosts: 'any' }).ok, true)
  t.false(urlRegexSafe().test('example.local'))
})

test('options on a class, on its own prototypes and behind a proxy count', t => {
  class Base {
    get network() {
      return 'public'
    }
  }
  const bare = Object.assign(Object.create(null), { network: 'public' })
  const proxy = new Proxy({}, { get: (_, name) => bare[name] })
  for (const options of [new (class extends Base {})(), bare, Object.create(bare), proxy]) {
    t.is(checkUrl('http://localhost', options).code, 'NOT_PUBLIC')
  }
})

test('a property that is not enumerable is passed over, inline as by createPolicy', t => {
  const hidden = [{ value: true }, { value: ['a'] }, { value: {} }, { get: () => t.fail('It was read.') }]
  for (const descriptor of hidden) {
    const options = Object.defineProperty({ network: 'public' }, '__esModule', descriptor)
    t.is(createPolicy(options).check('http://localhost').code, 'NOT_PUBLIC')
    t.is(checkUrl('http://localhost', options).code, 'NOT_PUBLIC')
  }
  t.throws(() => checkUrl('', { network: 'public', __esModule: true }), { message: /Unknown option __esModule/ })
})

test('a line feed cannot make two entries of one', t => {
  t.throws(() => createPolicy({ allowHosts: ['example.com\nexample.org'] }), {
    instanceOf: TypeError,
    message: /allowHosts/
  })
})

// In another process, because the native engine prints each panic, which here is intended.
test('a call that the engine cannot make throws, and the next one is answered', t => {
  const script = `
    const engine = require('./lib/engine')
    const deadHandle = 2 ** 30
    for (const call of [engine.test, engine.normalize, engine.check, engine.findLinks]) {
      assert.throws(() => call('https://example.com', deadHandle), /bug/)
      console.log(require('is-url-http').checkUrl('https://example.com').ok)
    }`
  t.is(run(root, process.execPath, ['-e', script]), 'true\n'.repeat(4))
})

test('so does a typed call, whatever it takes and gives', t => {
  const script = `
    const { calls } = require('./lib/engine/calls')
    const policy = require('is-url-http').createPolicy({ blockHosts: ['example.org'] })
    const deadHandle = 2 ** 30
    for (const call of [
      () => calls.isPublicHostname('example.com', deadHandle),
      () => calls.checkEndpoint({ protocol: 'https:', host: 'example.com', port: '' }, deadHandle),
      () => calls.refusalMessage('EMPTY', deadHandle),
      () => calls.setOptions(deadHandle, { strict: true }),
      () => calls.testLines(Buffer.from('https://example.com'), deadHandle, new Uint8Array(1))
    ]) {
      assert.throws(call, /bug/)
      console.log(policy.test('https://example.com'), policy.test('https://example.org'))
    }`
  t.is(run(root, process.execPath, ['-e', script]), 'true false\n'.repeat(5))
})

test('options that come with each call answer as their policy does, however many sets there are', t => {
  const random = createRandom()
  const choices = OPTIONS.filter(option => option.type === 'choice' && option.name !== 'defaultScheme')
  for (const url of awkwardUrls(random, 3000)) {
    // Mostly few options, so that the same sets come again.
    const picked = random.some(random.chance(90) ? 1 : 4, () => random.pick(choices))
    const options = Object.fromEntries(
      picked.map(({ name, choices: values }) => [name, random.pick([...values, undefined])])
    )
    if (random.chance(30)) options.base = random.pick(['https://example.com/a/b', 'http://example.org'])
    const policy = createPolicy(options)
    if (JSON.stringify(checkUrl(url, options)) !== JSON.stringify(policy.check(url))) {
      t.fail(`${url} ${JSON.stringify(options)}`)
    }
    policy.dispose()
  }
  t.throws(() => checkUrl('', { base: 'https://example.com', defaultScheme: 'https' }), { instanceOf: TypeError })
})

test('a list that the caller changes between calls is read as it then is', t => {
  const random = createRandom()
  const entries = ['a.com', 'b.com', '.a.com', 'https://b.com', 'a-long-name.example.com']
  const urls = ['https://a.com', 'http://b.com', 'https://x.a.com', 'http://a-long-name.example.com:81', '/a']
  const options = { allowHosts: [], blockHosts: [], ports: [443] }
  for (let count = 0; count < 3000; count++) {
    const list = options[random.pick(['allowHosts', 'blockHosts'])]
    random.pick([
      () => list.length < 3 && list.push(random.pick(entries)),
      () => list.pop(),
      () => list.fill(random.pick(entries), -1),
      () => (options.ports[0] = random.pick([80, 81, 443])),
      () => (options.base = random.pick([undefined, ...urls.slice(0, 3)]))
    ])()
    const [url, policy] = [random.pick(urls), createPolicy(options)]
    if (JSON.stringify(checkUrl(url, options)) !== JSON.stringify(policy.check(url))) {
      t.fail(`${url} ${JSON.stringify(options)}`)
    }
    policy.dispose()
  }
  t.throws(() => checkUrl('', { ...options, ports: ['443'] }), { instanceOf: TypeError, message: /ports/ })
})

test('a bad base is refused each time, and leaves no other in its place', t => {
  const resolve = base => checkUrl('a', { base }).href
  t.is(resolve('https://example.com/'), 'https://example.com/a')
  for (const base of ['nope', 'nope', '']) t.throws(() => resolve(base), { instanceOf: TypeError, message: /base/ })
  t.is(resolve('https://example.com/'), 'https://example.com/a')
})

test('each call has its own base, whether the bases repeat, differ or are only of one length', t => {
  const random = createRandom()
  const bases = ['https://a.com/a/', 'https://b.com/a/', 'https://c.com/a/', 'http://localhost/?q', 'https://a.com/b/c']
  const wrong = Array.from({ length: 2000 }, () => random.pick(bases)).filter(base => {
    const expected = base.includes('b.com') ? undefined : new URL('x', base).href
    return checkUrl('x', { base, blockHosts: ['b.com'] }).href !== expected
  })
  t.deepEqual(wrong, [])
})

test('a policy in use outlasts calls that its input makes with other options', t => {
  const input = {
    toString() {
      for (let port = 1; port < 200; port++) checkUrl('', { ports: [port] })
      return checkUrl('b', { base: 'https://example.org/', ports: [443] }).href.slice(-1)
    }
  }
  t.is(checkUrl(input, { base: 'https://example.com/', ports: [443] }).href, 'https://example.com/b')
})

test.serial('options with short lists are compiled once, and an object is read again at each call', t => {
  const derive = CompiledPolicy.prototype.derive
  let compiled = 0
  CompiledPolicy.prototype.derive = function (options) {
    compiled++
    return derive.call(this, options)
  }
  t.teardown(() => (CompiledPolicy.prototype.derive = derive))
  const options = { network: 'public', base: 'https://example.com/a/', schemes: ['https'] }
  for (let count = 0; count < 100; count++) t.is(checkUrl('//localhost', options).code, 'NOT_PUBLIC')
  t.true(compiled <= 2)
  t.true(checkUrl('//localhost', Object.assign(options, { network: 'any' })).ok)
  t.is(checkUrl('b', Object.assign(options, { base: 'https://example.org' })).href, 'https://example.org/b')

  const reentering = { toString: () => checkUrl('c', { base: 'https://example.net' }).hostname }
  t.is(checkUrl(reentering, options).href, 'https://example.org/example.net')
  t.is(
    checkUrl('http://localhost', Object.defineProperty({ strict: false }, 'network', { value: 'public' })).code,
    'NOT_PUBLIC'
  )
  t.is(
    checkUrl(
      'http://localhost',
      new Proxy({ strict: false }, { get: (own, name) => own[name] ?? { network: 'public' }[name] })
    ).code,
    'NOT_PUBLIC'
  )
})

test('a number in place of the options is ignored, and bytes are read as UTF-8', t => {
  t.deepEqual(['http://a.io/?gclid=1', 'nope'].map(cleanUrl), ['http://a.io/', false])
  t.like([new TextEncoder().encode('é a.io')].flatMap(findUrls), [{ start: 2, href: 'https://a.io/' }])
})

test('what only looks like a policy throws, and a mistyped name is told the nearest', t => {
  const policy = createPolicy({ network: 'public' })
  for (const options of [Object.create(policy), { ...policy }, new Proxy(policy, {})]) {
    t.throws(() => checkUrl('http://localhost', options), {
      code: 'ERR_INVALID_ARG_VALUE',
      message: /inherit from a policy.*another copy/
    })
  }
  t.throws(() => createPolicy({ allowedHosts: [] }), {
    code: 'ERR_INVALID_ARG_VALUE',
    message: /Did you mean allowHosts\?$/
  })
  t.throws(() => createPolicy({ colour: 1 }), { message: 'Unknown option colour' })
})

test('an error shows no secret, and still says enough to find the mistake', t => {
  const messageFor = options => t.throws(() => createPolicy(options)).message
  t.is(messageFor({ auth: 'hunter2' }), 'Unknown option auth')
  t.regex(messageFor({ trustHosts: [new URL('http://billing:3000')] }), /got the URL object "http:..billing:3000."/)
  const entries = [
    ['https://me:hunter2@example.com', '"https://me:…", whose user name or password'],
    ['ftp://example.com', '"ftp://example.com", whose scheme'],
    ['a.*.example.com', '"a.*.example.com", whose host'],
    ['example.com:65536', '"example.com:65536", whose port'],
    ['example.com/a/..', '"example.com/a/..", whose path'],
    ['10.0.0.0/33', '"10.0.0.0/33", whose CIDR block']
  ]
  for (const [entry, shown] of entries) {
    t.is(messageFor({ allowHosts: ['example.org', entry] }).split('; got ')[1], `${shown} is the problem`)
  }
})

test('a policy that went through JSON is refused as options', t => {
  const sent = JSON.parse(JSON.stringify({ policy: createPolicy({ allowHosts: ['example.com'] }) }))
  const expected = { code: 'ERR_INVALID_ARG_VALUE', message: /Send the options instead/ }
  t.throws(() => createPolicy(sent.policy), expected)
  t.throws(() => checkUrl('https://example.org', sent.policy), expected)
  t.throws(() => createPolicy().with(sent.policy), expected)
  t.throws(() => require('is-url-http/guard').createAgents(sent), expected)
})

test('a base has the length limit of a URL', t => {
  const ofLength = length => 'https://example.com/'.padEnd(length, 'a')
  t.is(checkUrl('/a', { base: ofLength(2 ** 21) }).href, 'https://example.com/a')
  const expected = { code: 'ERR_INVALID_ARG_VALUE', message: /^Option base .{0,200}$/ }
  t.throws(() => checkUrl('/a', { base: ofLength(2 ** 21 + 1) }), expected)
  t.throws(() => createPolicy().with({ base: ofLength(2 ** 21 + 1) }), expected)
})

test("a relative base is resolved against the policy's own", t => {
  const page = createPolicy({ base: 'https://example.com/a/b', allowHosts: ['example.com/docs'] })
  t.deepEqual(
    ['/docs/', '../docs/x/', ''].map(base => page.with({ base }).normalize('c')),
    ['https://example.com/docs/c', 'https://example.com/docs/x/c', false]
  )
  t.throws(() => page.with({ base: 'javascript:1' }), { message: /base/ })
})

test('where one scheme is allowed, the message names it', t => {
  for (const [input, scheme] of [
    ['http://a.io', 'https'],
    ['ftp://a.io', 'https'],
    ['a.io', 'http']
  ]) {
    t.is(checkUrl(input, { schemes: [scheme] }).message, `The URL must start with ${scheme}://.`)
  }
})
