'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { checkUrl, cleanUrl, createPolicy, findUrls, normalizeUrl, urlKey } = require('is-url-http')
const { dataTest, readCases, readData } = require('./helpers/data')
const { POLICIES } = require('./helpers/policies')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')
const { SHARE_NAMES, WRAPPERS, mixedUrl, sharedUrl, trackedUrl, wrap } = require('./helpers/tracked')

const COUNT = sized(4000, 60_000)
const PAGE = 'https://example.com/'
const [GOOGLE] = WRAPPERS

const checkTails = (t, rewrite, rows) => {
  for (const [tail, expected, options] of rows) t.is(rewrite(PAGE + tail, options), PAGE + expected, tail)
}

test('the shared cases', t => {
  const cases = ['cleaning', 'trackers', 'shares', 'fragments', 'needed'].flatMap(name => readCases(name))
  for (const { same, differ, options } of cases.filter(row => row.input === undefined)) {
    const keys = new Set((same ?? differ).map(url => urlKey(url, options)))
    t.deepEqual([keys.size, keys.has(false)], [same ? 1 : differ.length, false], String(same ?? differ))
  }
  for (const { input, options, clean, key } of cases.filter(row => row.input !== undefined)) {
    const policy = createPolicy(options)
    const [rewrite, method, expected] = key === undefined ? [cleanUrl, policy.clean, clean] : [urlKey, policy.key, key]
    t.deepEqual([rewrite(input, options), rewrite(input, policy), method(input)], [expected, expected, expected], input)
  }
})

test('a refused URL, and what is no URL, give false', t => {
  for (const input of ['http://example.local/?utm_a=1', 'nope', '', undefined, null, Symbol('a')]) {
    t.deepEqual([cleanUrl(input), urlKey(input)], [false, false])
  }
  t.false(cleanUrl(PAGE, { blockHosts: ['example.com'] }))
  t.is(cleanUrl(new URL(`${PAGE}?gclid=1`)), PAGE)
})

test('only what was emptied goes with its ? or #', t => {
  checkTails(t, cleanUrl, [
    ['?utm_a=1#', '#'],
    ['?#utm_a=1', '?'],
    ['?a&&utm_a=1&', '?a&&'],
    ['?utm_a=1&', ''],
    ['#/page?utm_a=1', '#/page'],
    ['#?utm_a=1', ''],
    ['#a=1&utm_a=1', '#a=1'],
    ['#intro&utm_a=1', '#intro&utm_a=1'],
    ['#utm_source', '#utm_source'],
    ['?a=1;utm_a=1', '?a=1;utm_a=1']
  ])
})

test('a tracker that hides another pair stays, unless the options name it', t => {
  checkTails(t, cleanUrl, [
    ['?gclid=1?id=2&utm_a=3', '?gclid=1?id=2'],
    ['?utm_term=tea;milk&utm_a=why?&gclid=1?utm_a=2', ''],
    ['?utm_a=1;id=2', '', { removeParams: ['utm_a'] }]
  ])
})

test('only what cleaning leaves can mark a page as exempt', t => {
  checkTails(t, cleanUrl, [
    ['?do=Un%73ubscribe&mkt_tok=1&gclid=2', '?do=Un%73ubscribe&mkt_tok=1'],
    ['index.php/email/emailWebview?mkt_tok=1', 'index.php/email/emailWebview?mkt_tok=1'],
    ['?utm_source=unsubscribe&mkt_tok=1', '']
  ])
})

test('a page that needs a tracker keeps it, and so does its key if the tracker names the page', t => {
  for (const [url, isInLink, isInKey] of [
    ['https://uploadnow.io/en/share?utm_source=AbC123', true, true],
    ['https://app.plex.tv/auth-form/?utm_source=web', true, false],
    ['https://www.google.de/maps/place/a?utm_campaign=ml', true, false],
    ['https://www.google.de/search?utm_campaign=ml', false, false],
    ['https://www.amazon.de/gp/buy/spc?ref_=a', true, false],
    ['https://www.amazon.de/Tea/dp/B0?ref_=a', false, false],
    ['https://www.onet.pl/?utm_source=a', true, false],
    ['https://www.onet.pl/news?utm_source=a', false, false]
  ]) {
    t.deepEqual([cleanUrl(url).includes('?'), urlKey(url).includes('?')], [isInLink, isInKey], url)
  }
})

test("a site's own trackers go only there", t => {
  t.is(cleanUrl('https://open.spotify.com/track/a?si=1'), 'https://open.spotify.com/track/a')
  for (const url of [
    'https://notyoutube.com/?si=1',
    'https://x.com.example.com/?s=1',
    'https://youtube.com/?s=1&t=2'
  ]) {
    t.is(cleanUrl(url), url)
  }
})

test('an ordinary name counts only if its value fits, once decoded and without any pair that it hides', t => {
  for (const [url, query] of [
    ['https://x.com/a/status/1?s=%32%30&t=42', '?t=42'],
    ['https://x.com/a/status/1?s=20?s=20', ''],
    ['https://x.com/a/status/1?utm_a=1;s=tea', '?utm_a=1;s=tea'],
    ['https://mailchi.mp/a/b?e=%5BUNIQID%5D', ''],
    [`${PAGE}?__s=xxxxxxx&__s=2&_ga=amp-a`, '?__s=2'],
    [`${PAGE}?sign=Sagittarius&signature=Jo+Smith&sig=-1&gclid=1`, '?sign=Sagittarius&signature=Jo+Smith&sig=-1'],
    [`${PAGE}?sig=kQzw&gclid=1`, '?sig=kQzw&gclid=1'],
    [`${PAGE}?sign=${'7'.repeat(16)}&gclid=1`, `?sign=${'7'.repeat(16)}&gclid=1`]
  ]) {
    t.is(new URL(cleanUrl(url)).search, query, url)
  }
})

test('a signed query is left whole under every option, but not in a key', t => {
  const options = { onlyParams: [], removeParams: ['*'], sortQuery: true }
  for (const name of ['X-Amz-Signature', 'x-goog-signature', 'Signature', 'sig', '%73ig']) {
    checkTails(t, cleanUrl, [[`?z=1&utm_a=1&${name}=f`, `?z=1&utm_a=1&${name}=f`, options]])
  }
  checkTails(t, urlKey, [['?z=1&utm_a=1&sig=f', '?sig=f&z=1']])
})

test('the options for parameters', t => {
  checkTails(t, cleanUrl, [
    ['?a=1&b=2', '?a=1', { removeParams: ['A', 'b'], keepParams: ['a'] }],
    ['?a=1&utm_id=2&c', '?utm_id=2&c', { onlyParams: ['utm_*'], keepParams: ['c'] }],
    ['?a=1#b=2', '#b=2', { onlyParams: [] }],
    ['?%C3%A9=1&a', '?a', { removeParams: new Set(['é']) }],
    ['?b&a=2&%61=1', '?a=2&%61=1&b', { sortQuery: true }],
    ['', '', { stripTrailingSlash: true }],
    ['a//?b=/', 'a?b=/', { stripTrailingSlash: true }]
  ])
  for (const name of ['', 'a*b', 'a=1', 1]) {
    t.throws(() => cleanUrl(PAGE, { removeParams: [name] }), { instanceOf: TypeError, message: /removeParams/ })
  }
})

test('an entry that names a site applies on that host and its subdomains', t => {
  const removes = (entry, host, rewrite = cleanUrl) =>
    !rewrite(`https://${host}/?user_id=1`, { removeParams: [entry], hosts: 'any' }).includes('?')
  for (const [entry, hosts, others] of [
    ['example.com?user_id', ['example.com', 'a.b.example.com', 'example.com.:8080'], ['notexample.com', 'com']],
    ['BÜCHER.de.?User_*', ['bücher.de', `${'a.'.repeat(200)}xn--bcher-kva.de`], ['bücher.de.example.com']],
    ['news.example.com?*', ['news.example.com'], ['example.com']],
    ['example.com?user', [], ['example.com']]
  ]) {
    for (const rewrite of [cleanUrl, urlKey]) {
      t.deepEqual(
        [...hosts, ...others].filter(host => removes(entry, host, rewrite)),
        hosts
      )
    }
  }
  // A key does not tell `www.example.com` from `example.com`.
  t.deepEqual(
    [cleanUrl, urlKey].map(rewrite => removes('www.example.com?user_id', 'example.com', rewrite)),
    [false, true]
  )
  checkTails(t, cleanUrl, [
    ['?a=1&gclid=2&utm_a=3', '?gclid=2', { removeParams: ['a'], keepParams: ['example.com?gclid', 'example.org?a'] }],
    ['?example.com?a=1', '?example.com?a=1', { removeParams: ['example.com?a'] }]
  ])
  t.is(urlKey('https://youtu.be/a', { removeParams: ['youtube.com?v'] }), 'https://youtu.be/a')
})

test('an entry with a malformed site is an error, and so is any site in onlyParams', t => {
  const entries = ['?a', 'a.com?', 'a.com?a=1', 'a.com?a?b', '*.a.com?a', 'https://a.com?a', 'a.com/b?a', 'a.com:80?a']
  for (const entry of entries) {
    t.throws(() => cleanUrl(PAGE, { keepParams: [entry] }), { instanceOf: TypeError, message: /example.com\?user_id/ })
  }
  t.throws(() => cleanUrl(PAGE, { onlyParams: ['example.com?a'] }), { instanceOf: TypeError, message: /onlyParams/ })
})

test('unwrapping judges only the last target', t => {
  const options = { unwrap: true, allowHosts: ['example.com'] }
  for (const wrapper of WRAPPERS) {
    t.is(cleanUrl(wrap(`${PAGE}?a=%26&utm_a=1`, wrapper), options), `${PAGE}?a=%26`, wrapper)
    t.false(cleanUrl(wrap('https://example.org/', wrapper), options))
    t.is(cleanUrl(wrap(PAGE, wrapper)), wrap(PAGE, wrapper))
  }
  for (const target of ['javascript:alert(1)', '/local', 'https://me@example.com']) {
    t.false(cleanUrl(wrap(target, GOOGLE), { unwrap: true }), target)
  }
  t.false(cleanUrl(wrap('/local', GOOGLE), { unwrap: true, base: PAGE }))
  t.false(cleanUrl(`${GOOGLE}${PAGE}&q=https://example.org/`, { unwrap: true }))
})

test("a target with no scheme needs defaultScheme, and Google's url wins over its search terms", t => {
  const link = 'https://www.youtube.com/redirect?q=example.com%2Fa'
  t.deepEqual(
    [{}, { defaultScheme: 'https' }].map(options => cleanUrl(link, { unwrap: true, ...options })),
    [false, 'https://example.com/a']
  )
  t.is(cleanUrl(`${GOOGLE}https://example.org/&url=${PAGE}`, { unwrap: true }), PAGE)
})

test('unwrapping takes only the real redirectors, and refuses what is still wrapped after five', t => {
  const imitations = [
    'https://google.com.example.com/url?q=',
    'https://notgoogle.com/url?q=',
    'https://www.google.com/search?q=',
    'https://google.com:8443/url?q='
  ]
  for (const url of imitations.map(start => start + PAGE)) t.is(cleanUrl(url, { unwrap: true }), url)
  const nested = depth => Array(depth).fill(GOOGLE).reduce(wrap, PAGE)
  t.deepEqual(
    [5, 6, 50].map(depth => cleanUrl(nested(depth), { unwrap: true })),
    [PAGE, false, false]
  )
})

test('an AMP link gives its page, without what the viewer added', t => {
  const cache = 'https://example-com.cdn.ampproject.org'
  for (const [link, page] of [
    ['https://www.google.co.uk/amp/s/example.com/a/', `${PAGE}a/`],
    ['https://www.google.com/amp/example.com/a', 'http://example.com/a'],
    ['https://www.google.com/%61mp/%73/example.com', PAGE],
    ['https://www.google.com/amp/s/example.com/a%2520b%3fid=1%26utm_a=2?client=safari#top', `${PAGE}a%20b?id=1#top`],
    [`${cache}/c/s/example.com/a%3Fb/?id=%26#referrer`, `${PAGE}a%3Fb/?id=%26#referrer`],
    [`${cache}/v/s/example.com/a?amp_js_v=0.1&amp=1&usqp=mq3#aoh=1&referrer=a&ampshare=b`, `${PAGE}a?amp=1`],
    [`${cache}/ii/w800/s/example.com/a.png?amp_gsa=1`, `${PAGE}a.png`],
    [`${cache}/ii/www.example.com/a.png`, 'http://www.example.com/a.png'],
    [`${cache}/c/s/example.local/`, false],
    ['https://www.google.com/amp/s/example.org@example.com/', false]
  ]) {
    t.is(cleanUrl(link, { unwrap: true }), page, link)
  }
  for (const url of [
    'https://developers.google.com/amp/cache/overview',
    'https://www.google.com/amp/s/',
    'https://cdn.ampproject.org/v0/amp-bind-0.1.js'
  ]) {
    t.is(cleanUrl(url, { unwrap: true }), url)
  }
  t.is(checkUrl(`${cache}/c/s/example.com/`, { unwrap: true, blockHosts: ['example.com'] }).code, 'HOST_BLOCKED')
})

test("href.li's target is its query and fragment, decoded only if the scheme is encoded", t => {
  for (const [tail, target] of [
    [`?${PAGE}?a=%26&b=2#top`, `${PAGE}?a=%26&b=2#top`],
    [`?${encodeURIComponent(`${PAGE}?a=%26`)}`, `${PAGE}?a=%26`],
    ['?javascript:alert(1)', false],
    ['?', 'https://href.li/?']
  ]) {
    t.is(cleanUrl(`https://href.li/${tail}`, { unwrap: true }), target, tail)
  }
})

test("Proofpoint's third version gives the bytes that its stars stand for, or false", t => {
  const link = (target, bytes = '', after = '') =>
    `https://urldefense.com/v3/__${target}__;${Buffer.from(bytes).toString('base64url')}!!Ab!cD$${after}`
  const unwrapped = (...parts) => cleanUrl(link(...parts), { unwrap: true })
  t.is(unwrapped(`${PAGE}caf**A*20?a=**B*b`, 'é%[+]#'), `${PAGE}caf%C3%A9%20?a=[+]#b`)
  t.is(unwrapped(`${PAGE}**_*`, 'a'.repeat(66)), PAGE + 'a'.repeat(66))
  t.is(unwrapped('https:/example.com/a__;b'), `${PAGE}a__;b`)
  t.is(unwrapped(`${PAGE}?a=1`, '', '&b=2'), `${PAGE}?a=1&b=2`)
  for (const parts of [[`${PAGE}*`], [PAGE, '#'], [`${PAGE}**.`, '##'], ['https://example.org__;@example.com/']]) {
    t.false(unwrapped(...parts), parts[0])
  }
  t.false(cleanUrl(`https://urldefense.com/v3/__${PAGE}cut`, { unwrap: true }))
})

test("Proofpoint's stars may be escaped, and a target's own %2A stays", t => {
  const unwrapped = (target, bytes) =>
    cleanUrl(`https://urldefense.com/v3/__${PAGE}${target}__;${Buffer.from(bytes).toString('base64url')}!!a!b$`, {
      unwrap: true
    })
  t.is(unwrapped('caf%2A%2aA%2A20a*b', 'é%#'), `${PAGE}caf%C3%A9%20a#b`)
  t.is(unwrapped('a%2Ab', ''), `${PAGE}a%2Ab`)
  t.is(unwrapped('a%2Ab*c', '#'), `${PAGE}a%2Ab#c`)
  t.false(unwrapped('a%2Ab', '##'))
})

test("YouTube's addresses for a video have one key, and cleaning leaves each as it is", t => {
  const key = 'https://youtube.com/watch?t=9&v=aB-_1'
  for (const url of [
    'http://www.youtu.be/%61B-_1/?t=9',
    'https://youtu.be/watch?v=aB-_1&t=9',
    'https://m.youtube.com/watch?v=aB-_1&t=9'
  ]) {
    t.deepEqual([urlKey(`${url}&si=1&pp=2&feature=3#`), cleanUrl(url)], [key, url])
  }
  for (const url of [
    'https://youtu.be/',
    'https://youtu.be/a/b',
    'https://youtu.be/a&b',
    'https://youtu.be:8443/a',
    'https://music.youtube.com/watch?v=a',
    'https://m.example.com/watch?v=a'
  ]) {
    t.is(urlKey(url), url)
  }
  // The long form would lose the video's id.
  t.is(urlKey('https://youtu.be/a?t=9', { onlyParams: [] }), 'https://youtu.be/a')
})

test('a key drops from the fragment only what names no page, however that is spelt', t => {
  checkTails(t, urlKey, [
    ['#%5F=_', ''],
    ['#_=_&utm_a=1', ''],
    ['#_=_a', '#_=_a'],
    ['#a:%7E:text=b', '#a'],
    ['#utm_a=1:~:text=b&text=c', ''],
    ['#%61%2f?b=1&gclid=2&a', '#a%2F?b=1&a']
  ])
})

test('a key drops session ids, which a link keeps', t => {
  checkTails(t, urlKey, [
    ['a;JSESSIONID=1;v=2/b;jsessionid=3/?jsessionid=4', 'a;v=2/b'],
    ['a/..;jsessionid=1', 'a/..;jsessionid=1'],
    ["%27%21%2a?q='%21%20", "'!*?q=%27!+"]
  ])
  checkTails(t, cleanUrl, [['a;jsessionid=1?PHPSESSID=2', 'a;jsessionid=1?PHPSESSID=2']])
})

// Each file has what that commit gave for generated URLs. This is the upgrade step of CHANGELOG.md.
const changelog = fs.readFileSync(path.join(__dirname, '../CHANGELOG.md'), 'utf8')
const [oldWaysCode] = /const removeParams = [^]*?const oldWays = .*/.exec(changelog)
const oldWaysFor = new Function('options = {}', `${oldWaysCode}\nreturn oldWays`)

for (const commit of ['319a2d1', 'cfeec7f', 'cad99d4']) {
  test(`the keys that ${commit} made are found, once they have been through urlKey`, t => {
    const attempts = readCases(`keys-${commit}`).map(({ url, key, options }) => {
      const lookups = oldWaysFor(options).map(way => urlKey(url, { ...options, ...way }))
      return { url, foundBy: lookups.indexOf(urlKey(key, options)) }
    })
    t.deepEqual(
      attempts.filter(({ foundBy }) => foundBy < 0),
      []
    )
    t.is(new Set(attempts.map(({ foundBy }) => foundBy)).size, oldWaysFor().length)
  })
}

test('the old key of an href.li link, whose query was sorted, is found without unwrap', t => {
  const stored = 'https://href.li/?a=2&https://example.com/?b=1'
  t.false(urlKey(stored, { unwrap: true }))
  t.is(urlKey('https://href.li/?https://example.com/?b=1&a=2'), stored)
})

// Stored keys come from releases that knew fewer names and hosts, so a key must migrate whichever of them it has kept.
test('a key that kept any of its share names comes to the key of its URL', t => {
  const random = createRandom()
  let migrated = 0
  for (let made = 0; made < COUNT; made++) {
    const url = sharedUrl(random)
    const keepParams = SHARE_NAMES.filter(() => random.chance(50))
    // Under `example.com`, no site's own rules apply.
    const earlier = urlKey(url.replace(/\.(be|com)\b/, '.$1.example.com'), { keepParams }).replace('.example.com', '')
    const key = urlKey(url)
    for (const stored of [earlier, urlKey(url, { keepParams }), key, cleanUrl(url)]) {
      if (urlKey(stored) !== key) t.is(urlKey(stored), key, url)
    }
    migrated += Number(earlier !== key)
  }
  t.true(migrated > COUNT / 5)
})

test('the spellings of a page have one key, and other pages do not', t => {
  const spellings = [
    'http://www.www.EXAMPLE.com/a~/?b=2&&a=%2f#_=_',
    'https://example.com:443/%61%7E//?a=%2F&fbclid=1&b=2',
    'http://example.com:443/a~?a=%2F&b=%32'
  ]
  for (const url of spellings) t.is(urlKey(url), `${PAGE}a~?a=%2F&b=2`)
  const pages = ['a', 'A', 'a?b', 'a?b=', 'a%2Fb', 'a/b', 'a#/b', 'a#!b', 'a#b', 'a#B', '?a=1&a=2', '?a=2&a=1']
  t.deepEqual(
    pages.map(tail => urlKey(PAGE + tail)),
    pages.map(tail => PAGE + tail)
  )
  t.is(urlKey('http://www.com/'), 'https://www.com/')
})

test('cleaning twice changes nothing, a key is its own key, and a cleaned URL passes its policy', t => {
  const random = createRandom()
  for (const options of [...POLICIES, { unwrap: true }]) {
    const policy = createPolicy(options)
    // A key has another scheme, port and host than its URL, so only a policy that limits none must pass it.
    const unlimited = createPolicy(options).with({ hosts: 'any', credentials: true })
    const takesAnyKey = !['defaultScheme', 'allowHosts', 'blockHosts', 'ports', 'strict', 'protectHosts'].some(
      name => name in options
    )
    let accepted = 0
    for (let made = 0; made < COUNT / 4; made++) {
      const url = mixedUrl(random)
      const [clean, key] = [policy.clean(url), policy.key(url)]
      if (!options.unwrap && (clean !== false) !== policy.test(url)) t.fail(url)
      if (clean === false) continue
      accepted++
      if (policy.normalize(clean) !== clean || policy.clean(clean) !== clean || policy.key(clean) !== key) t.fail(url)
      if (takesAnyKey && (policy.key(key) !== key || unlimited.normalize(key) !== key)) t.fail(url)
    }
    t.true(accepted > COUNT / 100, JSON.stringify(options))
  }
})

test('by default only trackers go, and all else stays byte for byte', t => {
  const random = createRandom()
  let untouched = 0
  for (let made = 0; made < COUNT; made++) {
    const { url, pairs } = trackedUrl(random)
    const page = url.replace(/#.*/, '')
    const kept = pairs
      .filter(pair => !pair.isTracker)
      .map(pair => pair.text)
      .join('&')
    const hasTracker = pairs.some(pair => pair.isTracker)
    const expected = normalizeUrl(hasTracker ? page.replace(/\?.*/, '') + (kept && `?${kept}`) : page)
    if (!hasTracker) untouched++
    if (cleanUrl(page) !== expected || cleanUrl(url).replace(/#.*/, '') !== expected) t.is(cleanUrl(url), expected, url)
  }
  t.true(untouched > COUNT / 5 && untouched < COUNT * 0.8)
})

dataTest('real URLs without a tracker are their own href', t => {
  const urls = readData('corpus/public-apis.txt')
    .split('\n')
    .filter(url => checkUrl(url).ok)
  const changed = urls.filter(url => cleanUrl(url) !== normalizeUrl(url))
  t.deepEqual(
    changed,
    urls.filter(url => /[?&]utm_/.test(url))
  )
})

test('a million parameters', t => {
  const count = sized(20_000, 1_000_000)
  const url = `${PAGE}?${'b&a&'.repeat(count / 2)}gclid`
  t.true(cleanUrl(url) === url.slice(0, -'&gclid'.length))
  t.true(urlKey(url) === `${PAGE}?${'a&'.repeat(count / 2)}${'b&'.repeat(count / 2 - 1)}b`)
})

test('only urlKey and findUrls refuse an input whose href is over the length limit', t => {
  const escaped = PAGE + '%C3%A9'.repeat(300_000)
  for (const excess of [0, 1]) {
    const padding = 'a'.repeat(2 ** 21 + excess - escaped.length)
    const [input, href] = [PAGE + 'é'.repeat(300_000) + padding, escaped + padding]
    t.true([checkUrl(input).href, normalizeUrl(input), cleanUrl(input)].every(result => result === href))
    t.true(urlKey(input) === (excess === 0 && href))
    t.deepEqual(
      findUrls(input, { refused: true }).map(link => link.code ?? link.href.length),
      [excess === 0 ? 2 ** 21 : 'TOO_LONG']
    )
  }
})
