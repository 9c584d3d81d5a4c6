'use strict'

// `blockHosts` is generous: no spelling of a blocked host or path passes.

const { domainToUnicode } = require('node:url')
const test = require('ava')
const { checkUrl, createPolicy, parseHostList } = require('is-url-http')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

test('what each form of entry blocks', t => {
  const urls = ['https://a.com', 'http://a.com:8080', 'https://www.a.com', 'https://a.com/b/c', 'https://aa.com/b']
  const blocked = {
    'a.com': [0, 1, 2, 3],
    '.a.com': [0, 1, 2, 3],
    'https://a.com/': [0, 1, 2, 3],
    'http://a.com:*': [0, 1, 2, 3],
    '=a.com': [0, 1, 3],
    '*.a.com': [2],
    'https://a.com:8080': [1],
    'http://=a.com:443': [0, 3],
    'http://a.com/B/': [3]
  }
  for (const [entry, indexes] of Object.entries(blocked)) {
    const found = urls.flatMap((url, index) => (checkUrl(url, { blockHosts: [entry] }).ok ? [] : [index]))
    t.deepEqual(found, indexes, entry)
  }
})

test('in the other lists, =example.com is the plain name', t => {
  const passes = (options, host) => checkUrl(`https://${host}`, options).ok
  for (const options of [{ allowHosts: ['=a.com'] }, { allowHosts: [], trustHosts: ['=a.com'] }]) {
    t.deepEqual([passes(options, 'a.com'), passes(options, 'www.a.com')], [true, false])
  }
  t.false(passes({ protectHosts: ['=example.com'] }, 'examp1e.com'))
})

test('a blocked path leaves its neighbours, and a path in doubt is blocked only on its host', t => {
  const { test: passes } = createPolicy({ blockHosts: ['a.com/abc/d'] })
  const others = ['', 'abc', 'abc/de', 'abc/x/d', 'x/abc/d', 'abc/d/../e', '?/abc/d', 'a..b/100%', 'caf%E9', 'x;v=1/y']
  t.deepEqual(
    others.filter(path => !passes(`https://a.com/${path}`)),
    []
  )
  for (const path of ['x/..%2Fy', 'x/..;/y', 'x/%252e%252e/y', 'abc;x%2Fy/d']) {
    t.deepEqual([passes(`https://a.com/${path}`), passes(`https://b.com/${path}`)], [false, true], path)
  }
})

test('a relative link is judged by its own path', t => {
  const blockHosts = ['a.com/abc']
  t.is(checkUrl('../ABC', { blockHosts, base: 'https://a.com/x/' }).entry, 'a.com/abc')
  t.true(checkUrl('/x', { blockHosts, base: 'https://a.com/abc' }).ok)
})

test('no spelling of a blocked host or path passes', t => {
  const { chance, pick, some } = createRandom()
  const escaped = text => Array.from(Buffer.from(text), byte => `%${byte.toString(16).padStart(2, '0')}`).join('')
  const inAnyCase = character => (chance(30) ? character.toUpperCase() : character)
  const spellName = name =>
    pick(['', '', 'www.', 'a.b.']) +
    Array.from(pick([name, domainToUnicode(name)]), character =>
      character === '.'
        ? pick(['.', '.', '。', '%2e'])
        : pick([inAnyCase(character), escaped(character), `${character}\u00ad`])
    ).join('') +
    pick(['', '', '.', '..'])
  const spellAddress = () =>
    pick(['192.0.2.1', '0xc0.0.513', '3221225985', '[::ffff:c000:201]', '[64:ff9b::192.0.2.1]'])
  const spellSegment = segment =>
    Array.from(segment.normalize(pick(['NFC', 'NFD'])), inAnyCase)
      .map(letter => pick([letter, letter, letter, escaped(letter), escaped(escaped(letter))]))
      .join('') + pick(['', '', '', ';v=1', '.', '%20', '%00'])
  const slash = () =>
    pick(['/', '/', '/', '//', '\\', '/./', '/%2e/', '%2F', '%5c', '%252f', '/x/../', '/x/..%2F', '/x/..;/', '/;a/'])

  let withPaths = 0
  for (let round = 0; round < sized(300, 10_000); round++) {
    const host = pick(['example.com', 't.co', 'xn--bcher-kva.de', '192.0.2.1'])
    const segments = some(3, () => pick(['abc', 'Team', 'é', 'οδος', 'a-b_1.html']))
    const line = `${pick(['', 'http://', 'https://'])}${[host, ...segments].join('/')}`
    const others = ['other.example.org/a', 'example.net']
    const blockHosts = chance(50)
      ? [line, ...others]
      : parseHostList([...others, line].join('\n'), { use: 'block' }).hosts
    const policy = createPolicy({
      blockHosts,
      ...pick([{}, { hosts: 'any', credentials: true }, { trustHosts: [host] }])
    })
    const urls = Array.from({ length: 20 }, () => {
      const plainOr = spell => (chance(30) ? host : spell(host))
      const authority =
        pick(['', '', 'ann@']) + plainOr(/^\d/.test(host) ? spellAddress : spellName) + pick(['', ':8080'])
      const path = segments.map(segment => slash() + spellSegment(segment)).join('')
      return `${pick(['http', 'https'])}://${authority}/${path}${pick(['', '/', '/more', '?a', '#a', '%3Fa'])}`
    })
    const lines = policy.testLines(Buffer.from(urls.join('\n')))
    for (const [index, url] of urls.entries()) {
      const { code, entry } = policy.check(url)
      // In a text, a link may end early, as at `。`, and then leads somewhere else.
      const isFound = policy.find(`<${url}>`).some(link => link.text === url)
      const passes = policy.test(url) || lines[index] || policy.clean(url) || isFound
      // The entry that is named blocks the URL by itself.
      if (code !== 'HOST_BLOCKED' || passes || checkUrl(url, { blockHosts: [entry] }).entry !== entry) {
        t.fail(JSON.stringify([url, blockHosts, code, entry]))
      }
    }
    withPaths += Number(segments.length > 0)
    policy.dispose()
  }
  t.true(withPaths > 150)
})
