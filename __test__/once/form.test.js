'use strict'

const { isDeepStrictEqual } = require('node:util')
const test = require('ava')
const { toUnicode } = require('tr46')
const { URL: StandardUrl } = require('whatwg-url')
const { createPolicy } = require('is-url-http')
const { urlField } = require('is-url-http/form')
const { OPTION_NAMES } = require('../../lib/policy/is-options')
const { readTlds } = require('../../lib/portable/tlds')
const { MAX_LENGTH } = require('../../lib/text')
const { ipv4Blocks, ipv6Blocks, messages } = require('../../npm/form-data')
const { awkwardHost, awkwardUrl } = require('../helpers/awkward')
const { dataTest, realUrls } = require('../helpers/data')
const { hostileTypedUrls } = require('../helpers/hostile')
const { createRandom } = require('../helpers/random')
const { sized } = require('../helpers/size')
const { FIELD_OPTIONS, SAMPLE_URLS, caseStrings, forCheckUrl, typedUrl } = require('../helpers/typed')

const PAIRS = FIELD_OPTIONS.map(options => ({
  options,
  field: urlField(options),
  policy: createPolicy(forCheckUrl(options))
}))

const compare = (input, { options, field, policy }) => ({
  input,
  options,
  ours: field.check(input),
  core: policy.check(input)
})
const underAllOptions = inputs => inputs.flatMap(input => PAIRS.map(pair => compare(input, pair)))
const underOptionsInTurn = inputs => inputs.map((input, index) => compare(input, PAIRS[index % PAIRS.length]))
const differing = results => results.filter(({ ours, core }) => !isDeepStrictEqual(ours, core))

function seeded(count, make) {
  const random = createRandom()
  return Array.from({ length: count }, () => make(random))
}
const awkwardInputs = () => seeded(sized(4000, 60_000), random => typedUrl(random, [awkwardUrl(random)]))

function withUrlClass(URL, use) {
  const own = globalThis.URL
  globalThis.URL = URL
  try {
    return use()
  } finally {
    globalThis.URL = own
  }
}

test('it is a Standard Schema from a string to its href', t => {
  const { version, vendor, validate } = urlField()['~standard']
  t.deepEqual([version, vendor], [1, 'is-url-http'])
  t.deepEqual(validate('Example.com', { libraryOptions: {} }), { value: 'https://example.com/' })
  t.deepEqual(validate('example.con'), {
    issues: [
      {
        message:
          'The host name does not end in a known top-level domain, such as .com. Did you mean https://example.com/?',
        code: 'UNKNOWN_TLD',
        suggestion: 'https://example.com/'
      }
    ]
  })
  for (const value of ['', undefined, 42, ['example.com'], { website: 'example.com' }]) {
    t.deepEqual(validate(value), { issues: [{ message: 'Enter a URL.', code: 'EMPTY' }] })
  }
})

test("it gives the core's result for each string of each case, and for what is no string", t => {
  const others = [
    undefined,
    null,
    42,
    true,
    {},
    ['a.com'],
    Symbol('url'),
    new URL('https://a.com'),
    Object.create(null)
  ]
  t.deepEqual(differing(underAllOptions([...caseStrings(), ...others])), [])
})

function compareTypedUrls(t, urls) {
  const results = underOptionsInTurn(seeded(sized(12_000, 100_000), random => typedUrl(random, urls)))
  t.deepEqual(differing(results), [])
  const shareOf = holds => results.filter(({ ours }) => holds(ours)).length / results.length
  t.true(shareOf(({ ok }) => ok) > 0.2)
  t.true(shareOf(({ suggestion }) => suggestion) > 0.1)
  const reached = new Set(results.map(({ ours }) => ours.code))
  const beyondSlips = ['TOO_LONG', 'HOST_TOO_LONG', 'INVALID_PUNYCODE', 'NOT_STRICT']
  t.deepEqual(
    Object.keys(messages).filter(code => !reached.has(code) && !beyondSlips.includes(code)),
    []
  )
}

test("it gives the core's result for sample URLs with typing slips", t => compareTypedUrls(t, SAMPLE_URLS))
dataTest("it gives the core's result for real URLs with typing slips", t => compareTypedUrls(t, realUrls()))

test("given the Standard's URL, it gives the core's result for awkward input", t => {
  // It refuses each label that starts with `xn--xn--` in ASCII, though the core takes a few, such as `éxn--a`.
  const mayNest = label =>
    /xn--xn--/i.test(label) || (/[^ -~]|%/.test(label) && /xn-/i.test(label.replace(/[^!-~]/g, '')))
  const inputs = awkwardInputs().filter(input => !input.split('.').some(mayNest))
  // The core may give another code for a huge host, or for a tab between the halves of a surrogate pair.
  const isRefusedByBoth = ({ input, ours, core }) =>
    !ours.ok && !core.ok && (Buffer.byteLength(input) > 1000 || !input.isWellFormed())
  const results = withUrlClass(StandardUrl, () => underOptionsInTurn(inputs))
  t.deepEqual(
    differing(results).filter(result => !isRefusedByBoth(result)),
    []
  )
})

test("on this Node's URL, it never gives another href than the core, and accepts more only in right-to-left names", t => {
  const accepted = differing(underOptionsInTurn(awkwardInputs())).filter(({ ours }) => ours.ok)
  const isRightToLeft = ({ hostname }) => /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(toUnicode(hostname).domain)
  t.deepEqual(
    accepted.filter(({ ours, core }) => core.ok || !isRightToLeft(ours)),
    []
  )
})

test("where Node's URL departs from the Standard, it gives the core's result", t => {
  const inputs = [
    'a.com/b/.c/../d',
    'a.com/^?^#^',
    'STRAẞE.de',
    'stra%E1%BA%9Ee.de',
    '24.مثال.com',
    'xn--xn--a-fsa.com',
    'xn---bcherkva.de',
    'xn--a-.é.de'
  ]
  t.deepEqual(differing(underAllOptions(inputs)), [])
})

test('on a lax URL, plain input gets the same result, and what needs a parser is refused', t => {
  // Like React Native's, it refuses nothing and repairs nothing.
  function LaxUrl(href) {
    return { href, hostname: /\/\/([^:/?#]*)/.exec(href)?.[1] }
  }
  const plain = [
    'Example.COM',
    'http://a.com:80/b/.c?d=%20#e',
    'a.com?b',
    '8.8.8.8',
    'example.con',
    'a b.com',
    '1.2.3.256'
  ]
  const inDoubt = ['bücher.de', 'xn--bcher-kva.de', 'xn--a.com', '[2606:4700::1111]', 'a.com/b/../c', 'a.com/é']
  withUrlClass(LaxUrl, () => {
    t.deepEqual(differing(underAllOptions(plain)), [])
    t.deepEqual(
      inDoubt.map(input => urlField().check(input).code),
      ['INVALID_HOST', 'INVALID_PUNYCODE', 'INVALID_PUNYCODE', 'INVALID_IPV6', 'NOT_STRICT', 'NOT_STRICT']
    )
    t.deepEqual(
      differing(underOptionsInTurn(awkwardInputs())).filter(({ ours }) => ours.ok),
      []
    )
  })
})

test("a URL that is too long for the runtime's class is refused", t => {
  class ShortUrl extends StandardUrl {
    constructor(text) {
      super(text.length > 100 ? '' : text)
    }
  }
  const codes = withUrlClass(ShortUrl, () =>
    [50, 200].map(length => urlField().check('a.com/'.padEnd(length, 'a')).code)
  )
  t.deepEqual(codes, [undefined, 'TOO_LONG'])
})

test("what Chromium's URL takes in an IPv6 address, and the Standard does not, is refused", t => {
  class LenientUrl extends StandardUrl {
    constructor(text) {
      super(text.replace(/(?<=\[.*)(\u00ad|(?<=[:.])0(?=\d+[.\]]))/g, ''))
    }
  }
  const inputs = ['[::ffff:08.8.8.8]', '[::ffff:8.8.8.08]', '[2606:4700::\u00ad1]']
  withUrlClass(LenientUrl, () => {
    t.notThrows(() => inputs.map(input => new URL(`http://${input}`)))
    t.deepEqual(differing(underAllOptions([...inputs, '[::ffff:8.8.8.8]'])), [])
  })
})

test('it trims and refuses the white space that the core does', t => {
  const characters = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit))
  const unusual = characters.filter(character => /[^\p{L}\p{Co}\p{Cs}]/u.test(character))
  const inputs = unusual.flatMap(character => [`a.com/${character}`, `a.com/${character}a`])
  t.deepEqual(differing(inputs.map(input => compare(input, PAIRS[0]))), [])
})

test("it has the core's TLDs, and repairs each slip in a common one as the core does", t => {
  t.deepEqual(readTlds(), require('../../lib/engine/calls').calls.builtInData().tlds)
  const letters = ['', ...'abcdefghijklmnopqrstuvwxyzC0-é\u212a']
  const slipsIn = word =>
    [...word, ''].flatMap((_, at) =>
      letters.flatMap(key => [0, 1].map(cut => word.slice(0, at) + key + word.slice(at + cut)))
    )
  const inputs = [
    ...['com', 'org', 'net', 'edu', 'gov'].flatMap(slipsIn).map(tld => `example.${tld}`),
    ...['http', 'https'].flatMap(slipsIn).map(scheme => `${scheme}://example.com`)
  ]
  t.deepEqual(differing(underAllOptions(inputs)), [])
})

test("the addresses at each end of each block, and beside it, have the core's scope", t => {
  const edgesOf = (blocks, width) =>
    blocks.flatMap(([prefix]) => {
      const [first, last] = ['0', '1'].map(bit => BigInt(`0b${prefix.padEnd(width, bit)}`))
      return [first - 1n, first, last, last + 1n].map(edge =>
        BigInt.asUintN(width, edge)
          .toString(16)
          .padStart(width / 4, '0')
      )
    })
  const ipv4 = edgesOf(ipv4Blocks, 32).map(hex => Buffer.from(hex, 'hex').join('.'))
  const ipv6 = edgesOf(ipv6Blocks, 128).map(hex => `[${hex.match(/.{4}/g).join(':')}]`)
  const embedded = ipv4.flatMap(address => [`[::ffff:${address}]`, `[64:ff9b::${address}]`, `[::${address}]`])
  t.deepEqual(differing(underAllOptions([...ipv4, ...ipv6, ...embedded])), [])
})

test("hostile input gets the core's verdict", t => {
  for (const [name, make] of Object.entries(hostileTypedUrls)) {
    const { ours, core } = compare(make(5000), PAIRS[0])
    // An international host of over 1,000 characters is always HOST_TOO_LONG, where the core may find another fault.
    t.true(isDeepStrictEqual(ours, core) || (ours.code === 'HOST_TOO_LONG' && !core.ok), name)
    // The runtime may have a lower limit on a host's length, as Node 24 has.
    const huge = compare(make(sized(50_000, MAX_LENGTH)), PAIRS[0])
    t.true(!huge.ours.ok || isDeepStrictEqual(huge.ours, huge.core), name)
  }
})

test('input over the length limit is refused, and no suggestion is over it', t => {
  const { check } = urlField()
  t.true(check('example.com/'.padEnd(MAX_LENGTH, 'a')).ok)
  t.deepEqual(check('example.com'.padEnd(MAX_LENGTH + 1)), {
    ok: false,
    code: 'TOO_LONG',
    message: 'The URL is too long.'
  })
  t.false('suggestion' in check(`example.con/${'東'.repeat(MAX_LENGTH / 8)}`))
})

test('an option that it lacks throws, and the error names checkUrl', t => {
  const lacking = OPTION_NAMES.filter(name => !['schemes', 'defaultScheme', 'network', 'allowHosts'].includes(name))
  const policy = createPolicy({ blockHosts: ['example.com'] })
  const supplier = new (class {
    get blockHosts() {
      return ['example.com']
    }
  })()
  const others = [
    policy,
    Object.create(policy),
    JSON.parse(JSON.stringify(policy)),
    supplier,
    null,
    'https',
    [],
    new Map()
  ]
  for (const options of [...[...lacking, 'allowedHosts'].map(name => ({ [name]: false })), ...others]) {
    t.throws(() => urlField(options), { instanceOf: TypeError, code: 'ERR_INVALID_ARG_VALUE', message: /checkUrl/ })
  }
  t.throws(() => urlField({ optional: true }), { message: /and not optional\. checkUrl has more options\.$/ })
  for (const entry of ['10.0.0.1', '10.0.0.0/8', '[::1]', 'https://a.com', 'a.com:443', 'a.com/b', 'é.com/b']) {
    t.throws(() => urlField({ allowHosts: ['a.com', entry] }), { message: /^Option allowHosts\[1].* use checkUrl/ })
  }
})

test('a bad value throws, and the error does not quote it', t => {
  const bad = {
    schemes: [[], ['ftp'], ['https', 'secret'], 'https', null],
    defaultScheme: ['secret', null, false],
    network: ['secret', null, true],
    allowHosts: ['secret.com', null, [1], ['me:secret@a.com'], [''], ['*'], ['a.com,secret.com'], [' a.com']]
  }
  for (const [name, values] of Object.entries(bad)) {
    for (const value of values) {
      t.throws(() => createPolicy({ [name]: value }))
      const { message } = t.throws(() => urlField({ [name]: value }), { instanceOf: TypeError })
      t.true(message.startsWith(`Option ${name}`) && !message.includes('secret'), message)
    }
  }
})

test('an entry of allowHosts means what it does to the core', t => {
  const entries = seeded(sized(1000, 10_000), random => random.pick(['', '', '.', '*.', '=']) + awkwardHost(random))
  const attempt = make => {
    try {
      return make()
    } catch {
      return undefined
    }
  }
  withUrlClass(StandardUrl, () => {
    const taken = entries.filter(entry => {
      const options = { allowHosts: [entry] }
      const field = attempt(() => urlField(options))
      if (!field) return false
      const name = entry.replace(/^(\*?\.|=)/, '').replace(/\.$/, '')
      const pair = { options, field, policy: createPolicy(forCheckUrl(options)) }
      t.deepEqual(differing([name, `a.b.${name}`, `a${name}`].map(input => compare(input, pair))), [])
      return true
    })
    t.true(taken.length > entries.length / 2)
  })
})

test('an option that is undefined, or comes from Object.prototype, is left out', t => {
  const codeUnder = options => urlField(options).check('localhost').code
  t.is(codeUnder({ defaultScheme: undefined, network: undefined, blockHosts: undefined }), 'NOT_PUBLIC')
  t.is(codeUnder(Object.assign(Object.create(null), { network: 'any' })), undefined)
  // oxlint-disable-next-line no-extend-native
  Object.prototype.network = 'any'
  try {
    t.deepEqual([codeUnder(), codeUnder({})], ['NOT_PUBLIC', 'NOT_PUBLIC'])
  } finally {
    delete Object.prototype.network
  }
})

test('check needs no this, ignores an index, and throws for options', t => {
  const { check } = urlField()
  t.like(['a.com', 'a'].map(check), [{ ok: true }, { ok: false }])
  t.throws(() => check('a.com', { blockHosts: ['a.com'] }), { instanceOf: TypeError, message: /takes no options/ })
})
