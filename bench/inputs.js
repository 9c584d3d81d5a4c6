'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { domainToASCII } = require('node:url')
const { readmes } = require('../__test__/helpers/prose')

/**
 * Fresh flat strings, as a parsed request or file gives.
 * @type {<Strings>(strings: Strings) => Strings}
 */
const flat = strings => JSON.parse(JSON.stringify(strings))

/** @type {(make: (index: number) => string) => string[]} */
const many = make => flat(Array.from({ length: 4000 }, (_, index) => make(index)))

/**
 * @param {string[]} files One URL a line. With none, the corpus under `URL_TEST_DATA` or `../shared/data`.
 * @returns {Record<string, string[]>} The URLs of each file, under its name.
 */
function readUrlSets(files) {
  const folder = path.join(process.env.URL_TEST_DATA ?? path.join(__dirname, '../../shared/data'), 'corpus')
  if (files.length === 0 && !fs.existsSync(folder)) {
    console.error('Name a file with one URL a line: npm run bench -- urls.txt')
    process.exit(2)
  }
  const sources =
    files.length > 0 ? files : ['universities.txt', 'public-apis.txt'].map(name => path.join(folder, name))
  /** @type {(file: string) => string[]} */
  const read = file =>
    flat(
      fs
        .readFileSync(file, 'utf8')
        .trim()
        .split(/\s*[\r\n]\s*/)
    )
  return Object.fromEntries(sources.map(file => [file, read(file)]))
}

const MESSAGE_LENGTH = 2000

/**
 * Real text with links in it: the READMEs under the folder READMES, or else those of the installed packages.
 * The manual's figures used packages that the finder was not tuned on: those of Jest, webpack, react-scripts and more.
 * @returns {Record<string, string[]>}
 */
function prose() {
  const whole = readmes(process.env.READMES).join('\n')
  return {
    '2 kB messages': flat(whole.match(new RegExp(`[^]{1,${MESSAGE_LENGTH}}`, 'gu')) ?? []),
    // Two documents take turns, as re2 keeps its conversion of the last string that it saw.
    'one document': flat([whole, `${whole} `])
  }
}

/**
 * Made-up hosts, as a published blocklist has them.
 * @type {(count: number) => string[]}
 */
const listedHosts = count =>
  flat(Array.from({ length: count }, (_, index) => `ads${index}.tracker${index % 977}.example.com`))

/** What makes validator's `isURL` ask our question. */
const VALIDATOR_OPTIONS = { protocols: ['http', 'https'], require_protocol: true }

const IDN_NAMES = [
  'bücher.de',
  'пример.рф',
  '例え.jp',
  'mañana.com',
  '中文网.中国',
  'δοκιμή.gr',
  'مثال.مصر',
  '한국어.kr'
]
const WORDS = 'hello there the quick brown fox writes to you about 42 things'.split(' ')

/** @type {(index: number) => string} */
const idnHost = index => `${['', 'www.', 'shop.'][index % 3]}${IDN_NAMES[index % IDN_NAMES.length]}`

/** @type {(corpus: string[]) => Record<string, string[]>} */
const workloads = corpus => ({
  'Real URLs': corpus,
  'Long URLs with queries': many(index => {
    const fields = Array.from({ length: 6 + (index % 20) }, (_, field) => `field_${field}=value%20${index * field}`)
    return `${corpus[(index * 7) % corpus.length].replace(/\/$/, '')}/search/results?${fields.join('&')}`
  }),
  'IPv4 host': many(index => {
    const address = [index % 223, (index * 7) % 256, (index * 31) % 256, (index * 101) % 255].join('.')
    return `http://${address}${index % 3 ? '' : ':8080'}/status`
  }),
  localhost: many(index => `http://localhost${index % 4 ? `:${3000 + index}` : ''}/api/${index}`),
  'Unknown TLD': many(index => {
    const tld = ['local', 'internal', 'con', 'lan', 'test'][index % 5]
    return `https://${WORDS[index % WORDS.length]}.example.${tld}/${index}`
  }),
  'Authority over 64 units': many(index => {
    const bucket = `customer-uploads-production-${index * 7919}-${'f00d'.repeat(2 + (index % 4))}`
    return `https://${bucket}.s3.dualstack.eu-west-${1 + (index % 3)}.amazonaws.com/${index}.png`
  }),
  'Punycode host': many(index => `https://${domainToASCII(idnHost(index))}/page/${index}`),
  'Unicode host': many(index => `https://${idnHost(index)}/page/${index}`),
  'IPv6 host': many(index => `http://[2001:db8:${index.toString(16)}::${index % 97}]${index % 2 ? ':8080' : ''}/`),
  'Text that is no URL': many(index => WORDS.slice(index % WORDS.length).join(' '))
})

/**
 * What people type into a form by mistake. The first three get a suggestion.
 * @type {((url: string) => string)[]}
 */
const SLIPS = [
  url => url.replace(/^https?:\/\//, ''),
  url => url.replace(/^http/, 'htp'),
  url => url.replace(/\.[a-z]+(?=\/|$)/, '.con'),
  url => url.replace(/\.[a-z]+(?=\/|$)/, '.local'),
  url => url.replace('://', '://me@'),
  url => url.replace(/^https?/, 'mailto')
]

/** @type {(corpus: string[]) => string[]} */
const refusedUrls = corpus => many(index => SLIPS[index % SLIPS.length](corpus[(index * 3) % corpus.length]))

module.exports = { VALIDATOR_OPTIONS, flat, listedHosts, prose, readUrlSets, refusedUrls, workloads }
