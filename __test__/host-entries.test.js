'use strict'

const test = require('ava')
const { URL } = require('whatwg-url')
const { addressScope, checkUrl, createPolicy, parseHostList } = require('is-url-http')
const { readCases } = require('./helpers/data')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

test('the shared cases', t => {
  for (const { input, options, code } of readCases('origins')) t.is(checkUrl(input, options).code, code, input)
})

test('after an address, a number is the length of a block unless a slash follows', t => {
  const passes = (entry, url) => checkUrl(url, { allowHosts: [entry] }).ok
  t.true(passes('http://192.0.2.0/24', 'http://192.0.2.9/a') && passes('192.0.2.0/24:81', 'https://192.0.2.9:81/'))
  t.true(passes('192.0.2.1/24/', 'http://192.0.2.1/24/a') && !passes('192.0.2.1/24/', 'http://192.0.2.9/24/a'))
  t.true(passes('http://192.0.2.1/', 'http://192.0.2.1/a') && passes('2001:db8::1:8080', 'http://[2001:db8::1:8080]/'))
})

test('a block names the entry that matched, in canonical form', t => {
  const cases = [
    ['Example.COM.', 'https://example.com', 'example.com'],
    ['.example.com', 'https://example.com', '.example.com'],
    ['.example.com', 'https://a.b.example.com', '.example.com'],
    ['*.bücher.de', 'https://a.bücher.de', '*.xn--bcher-kva.de'],
    ['192.0.2.7/24', 'http://0xc0.0.2.9', '192.0.2.0/24'],
    ['192.0.2.9', 'http://[64:ff9b::192.0.2.9]', '192.0.2.9'],
    ['2001:DB8:0::/32', 'http://[2001:db8::1]', '2001:db8::/32'],
    ['.example.com:8080', 'http://a.example.com:8080', '.example.com:8080'],
    ['HTTP://example.com:80', 'http://example.com', 'example.com:80'],
    ['https://example.com', 'http://www.example.com', 'example.com'],
    ['=Example.com', 'https://example.com', '=example.com'],
    ['https://=example.com/%41/', 'https://example.com/a/b', '=example.com/A'],
    ['example.com/a', 'https://example.com/b/..%2Fc', 'example.com/a']
  ]
  const others = ['example.org', '*.example.org:8080', 'example.com:81', '198.51.100.0/24']
  for (const [written, url, entry] of cases) {
    t.like(checkUrl(url, { blockHosts: [...others, written] }), { code: 'HOST_BLOCKED', entry })
  }
  t.is(checkUrl('example.com', { blockHosts: ['example.com'], defaultScheme: 'https' }).entry, 'example.com')
  t.is(checkUrl('../a', { blockHosts: ['example.com'], base: 'https://example.com' }).entry, 'example.com')
  t.is(checkUrl('https://a.example.com', { blockHosts: ['=example.com', '*.example.com'] }).entry, '*.example.com')
  t.false('entry' in checkUrl('https://example.com', { allowHosts: [] }))
})

test("Azure's platform address is reserved", t => {
  t.deepEqual(['168.63.129.16', '::ffff:168.63.129.16', '168.63.129.17'].map(addressScope), [
    'reserved',
    'reserved',
    'public'
  ])
})

// Each host with whether it passes rule 3, and whether it is on the public internet.
const HOSTS = {
  'example.com': [true, true],
  'a.example.com': [true, true],
  'xn--bcher-kva.de': [true, true],
  billing: [false, false],
  'wiki.corp.internal': [false, false],
  localhost: [true, false],
  '192.0.2.9': [true, false],
  '[2001:db8::1]': [true, false]
}
const PATTERNS = [...Object.keys(HOSTS), '*.example.com', '.example.com', '*.internal', '192.0.2.0/24']
const SEGMENTS = [
  'team',
  'team',
  'Team',
  '%74eam',
  'teammate',
  'a',
  'é',
  '..',
  '..%2f',
  '%2e%2e;x',
  '..%5C',
  'a%2Fb',
  ''
]
const DEFAULT_PORTS = { http: 80, https: 443 }

const decodeLetters = path =>
  path.replace(/%[\da-f]{2}/gi, escape => (/[a-z\d]/i.test(unescape(escape)) ? unescape(escape) : escape.toUpperCase()))
const climbs = path =>
  unescape(path)
    .split(/[/\\]/)
    .some(segment => segment.split(';')[0] === '..')

function matchesHost(host, hostname) {
  if (host.includes('/')) return hostname.startsWith('192.0.2.')
  if (/^[*.]/.test(host)) return hostname.endsWith(host.replace('*', '')) || `.${hostname}` === host
  return hostname === host
}

function matches({ scheme, host, port, path }, url) {
  const hasHost = matchesHost(host, url.hostname)
  const wantedPort = port ?? DEFAULT_PORTS[scheme] ?? '*'
  const hasPath =
    !path || (`${decodeLetters(url.pathname)}/`.startsWith(`${encodeURI(path)}/`) && !climbs(url.pathname))
  return (
    hasHost &&
    (!scheme || url.protocol === `${scheme}:`) &&
    (wantedPort === '*' || wantedPort === portOf(url)) &&
    hasPath
  )
}

// A block ignores its scheme, and a plain name covers its subdomains.
const asBlock = ({ host, port }) => ({ host: /^[a-z]/.test(host) ? `.${host}` : host, port })

const portOf = url => Number(url.port || DEFAULT_PORTS[url.protocol.slice(0, -1)])

function model(url, { allowHosts, blockHosts = [], trustHosts = [], schemes, ports, network }) {
  const trusted = trustHosts.filter(entry => matches(entry, url))
  const [isWellFormed, isPublic] = HOSTS[url.hostname]
  return (
    !blockHosts.some(entry => matches(asBlock(entry), url)) &&
    (!schemes || schemes.includes(url.protocol.slice(0, -1)) || trusted.some(entry => entry.scheme)) &&
    (!ports || ports.includes(portOf(url)) || trusted.some(entry => entry.scheme || entry.port)) &&
    (trusted.length > 0 ||
      (isWellFormed && (!network || isPublic) && (allowHosts?.some(entry => matches(entry, url)) ?? true)))
  )
}

test('a stray % in a path joins no escape after it', t => {
  const passes = (entry, path) => checkUrl(`https://example.com${path}`, { allowHosts: [`example.com${entry}`] }).ok
  for (const path of ['/a%2Fb', '/%61%2fb']) t.true(passes('/a%2Fb', path), path)
  for (const path of ['/a%%32Fb', '/a%2%46b', '/a%%32%46b']) {
    t.false(passes('/a%2Fb', path), path)
    t.false(passes(path, '/a%2Fb'), path)
    t.true(passes(path, path), path)
  }
  t.true(passes('/100%z', '/100%%7a'))
})

test('under generated entries, a URL passes exactly when a plain model says so, by every route', t => {
  const { chance, pick, some } = createRandom()
  const maybe = (percent, items) => (chance(percent) ? pick(items) : undefined)
  function entries(withPaths) {
    return some(5, () => {
      const host = pick(PATTERNS)
      const path = withPaths && !host.includes('/') ? maybe(40, ['/team', '/team/a', '/é']) : undefined
      return { scheme: maybe(40, ['http', 'https']), host, port: maybe(40, [80, 443, 3000, '*']), path }
    })
  }
  const write = ({ scheme, host, port, path }) =>
    (scheme ? `${scheme}://` : '') + host + (port ? `:${port}` : '') + (path ? path + pick(['', '/', '/*']) : '')
  const counts = [0, 0]
  for (let round = 0; round < sized(400, 5000); round++) {
    const lists = {
      allowHosts: maybe(70, [entries(chance(50))]),
      blockHosts: maybe(30, [entries(false)]),
      trustHosts: maybe(50, [entries(true)])
    }
    const others = {
      schemes: maybe(30, [['http'], ['https']]),
      ports: maybe(20, [[443], [3000]]),
      network: maybe(40, ['public'])
    }
    const options = {
      ...others,
      ...Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list?.map(write)]))
    }
    const policy = createPolicy(options)
    const inputs = Array.from({ length: 40 }, () => {
      const host = pick(Object.keys(HOSTS))
      const spelt = pick([host, host, host.toUpperCase(), host.replace('xn--bcher-kva', 'bücher')])
      return `${pick(['http', 'https'])}://${spelt}${pick(['', '', ':443', ':3000'])}/${some(3, () => pick(SEGMENTS)).join('/')}${pick(['', '?/team'])}`
    })
    const lines = policy.testLines(Buffer.from(inputs.join('\n')))
    for (const [index, input] of inputs.entries()) {
      const expected = model(new URL(input), { ...lists, ...others })
      const relative = policy.with({ base: input })
      const verdicts = [
        policy.test(input),
        policy.check(input).ok,
        policy.normalize(input),
        policy.clean(input),
        lines[index],
        policy.find(`<${input}>`).length,
        relative.test('#a')
      ]
      if (verdicts.some(verdict => Boolean(verdict) !== expected)) {
        t.fail(`${input} ${JSON.stringify([options, expected, verdicts])}`)
      }
      relative.dispose()
      counts[Number(expected)]++
    }
    const { hosts } = parseHostList([...(options.allowHosts ?? []), 'a.io'].join('\n'), { use: 'allow' })
    t.deepEqual(parseHostList(hosts.join('\n'), { use: 'allow' }), { hosts, skipped: [] })
  }
  t.true(Math.min(...counts) > 2000, String(counts))
})

test('a netmask throws, and is not taken for a path', t => {
  t.throws(() => createPolicy({ allowHosts: ['10.0.0.0/255.0.0.0'] }), {
    instanceOf: TypeError,
    message: /255\.0\.0\.0/
  })
})
