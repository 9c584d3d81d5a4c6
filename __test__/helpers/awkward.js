'use strict'

// URLs built to land on the parser's edges.

const words = text => text.split(' ')

const SCHEMES = [
  ...words(
    'HTTP:// hTtPs:// http: https: http:/ https:\\\\ https:/\\/ https:/// // ftp:// httpss:// http+x:// htt https'
  ),
  ' http://',
  '\0https://',
  'ht\ttp://',
  'https:/\n/',
  'http ://',
  '\u00a0http://',
  'ŨŴŴŰ://',
  'httpſ://',
  ''
]
const USERINFO = words('@ :@ a@ a:b@ :b@ a@b@ ::@ %40@ example.com@ é@ [@ a\\@ a#@ a?@ example.com:80@')
const LABELS = words('example www a b0 0 9a Example WWW a-b a_b ab--cd x--y localhost')
const ODD_LABELS = [
  ...words('-a a- _a a_ _ - xn-- xn--a xn--bcher-kva XN--BCHER-KVA xn--zca xn--e1afmkfd xn--mgbh0fb xn--xn--a-fsa'),
  ...words(
    'xn--a- xn--1ug xn--ls8h xn--u-ccb xn--0 xn---- bücher BÜCHER ẞ ß ς İ пример 例え 한국어 مثال אב 1א א1 aא 💩 ａｂ ① ㎏'
  ),
  ...words('%61 %41b %2e %25 %zz % %c3%a9 %ff %00 a%2fb a*b a,b a$b a=b a|b a^b a<b a`b a{b a"b \ud800 \ufffd ℀ š ⁄'),
  '',
  'a b',
  'a\tb',
  'a\0',
  '\u00ad',
  'a\u200bb',
  'a\u200db',
  'क्\u200dष',
  '\u0301a',
  'u\u0308',
  'a\u007f',
  '\u8061',
  ...[40, 44, 50, 62, 63, 64].map(length => 'k'.repeat(length)),
  ...[50, 58, 64].map(length => 'é'.repeat(length))
]
const TLDS = words('com org uk io COM museum engineer technology travelersinsurance рф РФ xn--p1ai 中国 مصر ｃｏｍ')
const ODD_TLDS = words('local localhost arpa c comm co_ c-m web goo 1 0x 0x1f 09 xn--p1a ñ com. com.. %63om engineers')
const DOTS = words('。 ． ｡ %2E ..')
const NUMBERS = words(
  '0 1 8 10 127 192 255 256 00 010 08 0377 0400 0x 0x7f 0XFF 0x100 0xg 65535 65536 16777216 4294967295 4294967296 １'
)
const PIECES = [
  ...words('0 0 0 1 a 00 ffff FFFF 2001 db8 0000 00000 g 1.2.3.4 127.0.0.1 01.2.3.4 1.2.3 1.2.3.256 1%25a'),
  ''
]
const PORTS = [
  ...words(': :0 :80 :443 :8080 :080 :65535 :65536 :-1 :+1 :8a :0x50 :: :1:2 :８'),
  `:${'0'.repeat(60)}1`,
  ': 1',
  ':8\t0'
]
const TAIL = [
  ...words(
    '/ / / / \\ ? # . .. %2e %2E. .%2e a b index.html q=1 & @ : ; % %zz %20 \' " < > ` { } ^ | [ ] ~ é 東 😀 \ud800 \udc00 C:'
  ),
  ' ',
  '\t',
  '\n',
  '\0',
  '\u007f',
  'p'.repeat(61)
]
const NOISE = [...'/\\?#@:.[]%-_ \t\n\r\0aZ09é\u00ad\u012e\u012f\uff0f\uff20']

function awkwardHost({ below, pick, chance, some }) {
  const kind = below(10)
  if (kind === 0) return [pick(NUMBERS), ...some(4, () => pick(NUMBERS))].join('.') + (chance(10) ? '.' : '')
  if (kind === 1) {
    const run = most => some(most, () => pick(PIECES.slice(0, chance(85) ? 11 : undefined))).join(':')
    return `[${chance(70) ? `${run(4)}::${run(4)}` : run(9)}${chance(97) ? ']' : ''}`
  }
  const label = () => pick(chance(75) ? LABELS : ODD_LABELS)
  const labels = [label(), ...some(chance(3) ? 60 : 2, label)]
  if (chance(95)) labels.push(pick(chance(85) ? TLDS : ODD_TLDS))
  return labels.join(chance(95) ? '.' : pick(DOTS))
}

function awkwardUrl(random) {
  const { below, pick, chance, some } = random
  const url =
    pick(chance(85) ? ['http://', 'https://'] : SCHEMES) +
    (chance(6) ? pick(USERINFO) : '') +
    awkwardHost(random) +
    (chance(20) ? pick(PORTS) : '') +
    (chance(80) ? pick([...'///?#\\']) + some(8, () => pick(TAIL)).join('') : '')
  if (chance(85)) return url
  const at = below(url.length + 1)
  return url.slice(0, at) + pick(NOISE) + url.slice(at + below(2))
}

function* awkwardUrls(random, count) {
  for (let made = 0; made < count; made++) yield awkwardUrl(random)
}

module.exports = { awkwardHost, awkwardUrl, awkwardUrls }
