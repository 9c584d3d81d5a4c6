'use strict'

// What people type into a website field, and the options of `urlField` under which to try it.

const fs = require('node:fs')
const path = require('node:path')
const { readCases } = require('./data')

const words = text => text.split(' ')

const FIELD_OPTIONS = [
  {},
  { network: 'any' },
  { schemes: ['https'] },
  { schemes: ['http'] },
  { defaultScheme: 'http', schemes: new Set(['http', 'https']) },
  { network: 'any', allowHosts: ['.example.com', '*.edu', '=GitHub.com.', 'bücher.de', 'localhost', '*.org'] }
]

// The options under which `checkUrl` must give what such a field gives.
const forCheckUrl = options => ({ defaultScheme: 'https', network: 'public', ...options })

const stringsIn = value => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn))

// Every string of every case, whatever the case is about.
const caseStrings = () => [
  ...new Set(
    fs.readdirSync(path.join(__dirname, '../cases')).flatMap(file => stringsIn(readCases(path.parse(file).name)))
  )
]

// For a run without the public data, and for the kinds of host that it lacks.
const SAMPLE_URLS = words(
  'https://www.example.com/ http://example.org/a/b?c=d#e https://github.com/a/b https://a.example.edu:8443/ ' +
    'https://example.net https://www.example.gov/a.html https://example.co.uk https://bücher.de/straße ' +
    'https://пример.рф/ https://例え.jp/ http://localhost:3000 http://192.168.1.1/ ' +
    'http://8.8.8.8:80 http://[2606:4700::1111]/ http://[::ffff:10.0.0.1] http://1.0.0.10.in-addr.arpa'
)

const SCHEMES = [
  ...words('htp:// htps:// hhttp:// http// https// http:/ https: https;// htttps:// ttps:// hptt:// HTTPS:// Http://'),
  ...words('http:\\\\ :// // / http://https:// https://https:// ftp:// mailto: tel: www. ann@ @ me:pw@ https://me@'),
  'https:// ',
  'http: //'
]
const TLDS = words('con cmo comm vom xom cpm co om ocm CON ogr orgg prg nte ner nett edi eud gob gpv got local c0m')
const KEYS = [...'abcmnostw019...,,,//::@@-_ \t\n;?#%\\[]é。\u00a0\u200b']
const PADDING = [' ', '\n', '\t', '\u00a0', '\u200b', '\u200e', '\ufeff', '.', ',', '"']

const SLIPS = [
  (text, { pick }) => text.replace(/^(https?:\/\/)?/, pick(SCHEMES)),
  (text, { pick }) => text.replace(/\.[a-z]+(?=[:/]|$)/, () => pick(['', '.', '.', '.', '.', ',']) + pick(TLDS)),
  (text, { pick, chance }) => text.replace(/\./g, dot => (chance(50) ? dot : pick([',', '..', '. ', '']))),
  (text, { pick, chance }) => (chance(50) ? pick(PADDING) + text : text + pick(PADDING)),
  (text, { pick }) => `${text}${pick([' ', ',', ', ', '\n'])}${text}`,
  text => text.toUpperCase(),
  (text, _, at) => text.slice(0, at),
  (text, _, at) => text.slice(0, at) + text.slice(at + 1),
  (text, _, at) => text.slice(0, at + 1) + text.slice(at),
  (text, _, at) => text.slice(0, at) + text.charAt(at + 1) + text.charAt(at) + text.slice(at + 2),
  (text, { pick, below }, at) => text.slice(0, at) + pick(KEYS) + text.slice(at + below(2))
]

// One of the URLs, with or without its scheme, and with up to three slips.
function typedUrl(random, urls) {
  const { below, chance, pick } = random
  let text = pick(chance(20) ? SAMPLE_URLS : urls)
  if (chance(50)) text = text.replace(/^https?:\/\//, '')
  for (let slips = below(4); slips > 0; slips--) text = pick(SLIPS)(text, random, below(text.length))
  return text
}

module.exports = { FIELD_OPTIONS, SAMPLE_URLS, caseStrings, forCheckUrl, typedUrl }
