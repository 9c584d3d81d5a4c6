'use strict'

const fs = require('node:fs')
const path = require('node:path')

const SCHEMES = ['', '', '', 'http://', 'https://', 'HTTPS://', 'ftp://', '//', 'www.', 'mailto:']
const USERS = ['user@', 'first.name@', 'user:secret@', 'a.io:1@']
const LABELS = ['example', 'a', 'My-Site', 'a_b', 'x1', 'bücher', 'пример', '例え', 'xn--bcher-kva', 'www', '42']
const TLDS = ['com', 'com', 'org', 'co', 'io', 'museum', 'COM', 'md', 'рф', 'xn--p1ai', 'jpeg', 'comx', 'local']
const ADDRESSES = [
  'localhost',
  '192.0.2.1',
  '10.0.0.255',
  '1.2.3.456',
  '[2001:db8::1]',
  '2001:db8::1',
  '::1',
  'fe80::1%eth0'
]
const PORTS = [':80', ':8', ':8080', ':123456', ':']
const TAILS = [
  '/',
  '/a',
  '/a.b',
  '/a_(b)',
  "/a's",
  '?a=b&c',
  '#a',
  '/東京',
  '/a?',
  '/a!',
  '/😀',
  '/a,b',
  '?to=http://a.io'
]
const GLUE = [
  ...'      \n\t.,:;!?()[]<>"\'`*_-|\\/@%=。，（）あ😀\u00ad\u00a0\u3000\ud800',
  '. ',
  '**',
  '...',
  ' and ',
  'std::vector',
  '12:30'
]

// Links, near links and punctuation, run together.
exports.awkwardProse = ({ below, chance, pick, some }) => {
  const host = () =>
    chance(15) ? pick(ADDRESSES) : [pick(LABELS), ...some(2, () => pick(LABELS)), pick(TLDS)].join('.')
  const maybe = (percent, items) => (chance(percent) ? pick(items) : '')
  const link = () => pick(SCHEMES) + maybe(10, USERS) + host() + maybe(15, PORTS) + some(2, () => pick(TAILS)).join('')
  const glue = () => some(2, () => pick(GLUE)).join('')
  return Array.from({ length: 1 + below(4) }, () => glue() + link() + glue()).join(maybe(60, [' ']))
}

// Real text: the README of each installed package.
exports.readmes = (folder = path.join(__dirname, '../../node_modules')) => {
  const files = fs.readdirSync(folder, { recursive: true }).filter(file => /readme\.md$/i.test(file))
  return files.sort().map(file => fs.readFileSync(path.join(folder, file), 'utf8'))
}
