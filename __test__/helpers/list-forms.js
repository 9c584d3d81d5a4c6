'use strict'

// Every form of entry of every option that takes a list, for tests and benchmarks of long lists.
//
// `entry(index)` is one entry. `probe(policy, index)` is true if a policy with `more` and that list has that entry,
// and false if it has not. A form with `most` has only that many distinct entries.

const ipv4 = index => `10.${(index >> 16) & 255}.${(index >> 8) & 255}.${index & 255}`
const ipv6 = index => `2001:db8:${(index >> 16).toString(16)}:${(index & 0xffff).toString(16)}::`
const name = index => `host${index}.example.com`
const inCases = index => Array.from({ length: 24 }, (_, bit) => ((index >> bit) & 1 ? 'A' : 'a')).join('')
const PORTS = 65_535

// An entry, and a URL that matches it alone.
const HOST_ENTRIES = {
  names: [name, index => `https://${name(index)}/`],
  'Unicode names': [index => `bücher${index}.de`, index => `https://bücher${index}.de/`],
  wildcards: [index => `*.${name(index)}`, index => `https://a.${name(index)}/`],
  'dotted names': [index => `.${name(index)}`, index => `https://${name(index)}/`],
  'IPv4 addresses': [ipv4, index => `https://${ipv4(index)}/`],
  'IPv6 blocks': [index => `${ipv6(index)}/${64 + (index % 64)}`, index => `https://[${ipv6(index)}1]/`],
  'names with a port': [index => `${name(index)}:8080`, index => `https://${name(index)}:8080/`],
  origins: [index => `https://.${name(index)}:*`, index => `https://a.${name(index)}:8080/`],
  'ports of one host': [index => `example.com:${index}`, index => `https://example.com:${index}/`, PORTS],
  'names with a path': [index => `${name(index)}/team/${index}`, index => `https://${name(index)}/team/${index}/a`],
  'addresses with a path': [index => `http://${ipv4(index)}:8080/a`, index => `http://${ipv4(index)}:8080/a/b`],
  'paths of one host': [index => `example.com/team/${index}`, index => `https://example.com/team/${index}/a`],
  'paths that differ in case': [index => `a.com/${inCases(index)}`, index => `https://a.com/${inCases(index)}`]
}

const hostForms = Object.entries(HOST_ENTRIES).flatMap(([form, [entry, url, most]]) => {
  const passes = (policy, index) => policy.test(url(index))
  return [
    { option: 'allowHosts', probe: passes },
    { option: 'trustHosts', more: { allowHosts: [] }, probe: passes },
    { option: 'blockHosts', probe: (policy, index) => !passes(policy, index) }
  ]
    .filter(({ option }) => option !== 'blockHosts' || form !== 'paths that differ in case')
    .map(rest => ({ form, entry, most, ...rest }))
})

const paramForms = Object.entries({ names: '', prefixes: '*' }).flatMap(([form, star]) => {
  const entry = index => `utm_${index}_${star}`
  const keeps = (policy, index) => policy.clean(`https://example.com/?utm_${index}_=1`).includes('?')
  const removes = (policy, index) => !policy.clean(`https://example.com/?p${index}_=1`).includes('?')
  return [
    { option: 'removeParams', form, entry: index => `p${index}_${star}`, probe: removes },
    { option: 'keepParams', form, entry, probe: keeps },
    { option: 'onlyParams', form, entry, probe: keeps }
  ]
})

const otherForms = [
  {
    option: 'schemes',
    form: 'repeats',
    most: 1,
    entry: () => 'https',
    probe: (policy, index) => policy.test(index === 0 ? 'https://example.com' : 'http://example.com')
  },
  {
    option: 'escapes',
    form: 'repeats',
    most: 1,
    entry: () => 'html',
    probe: (policy, index) => policy.find(index === 0 ? 'example&#46;com' : 'example[.]com').length > 0
  },
  {
    option: 'ports',
    form: 'numbers',
    most: PORTS,
    entry: index => index,
    probe: (policy, index) => policy.test(`https://example.com:${index}`)
  },
  {
    option: 'extraTlds',
    form: 'labels',
    entry: index => `tld${index}`,
    probe: (policy, index) => policy.test(`https://example.tld${index}`)
  },
  {
    option: 'allowAddresses',
    form: 'addresses',
    more: { network: 'public' },
    entry: ipv4,
    probe: (policy, index) => policy.test(`https://${ipv4(index)}`)
  },
  {
    option: 'allowAddresses',
    form: 'blocks',
    more: { network: 'public' },
    entry: index => `${ipv6(index)}/64`,
    probe: (policy, index) => policy.test(`https://[${ipv6(index)}1]`)
  },
  {
    option: 'protectHosts',
    form: 'names',
    entry: index => `example${index}.com`,
    probe: (policy, index) => !policy.test(`https://examp1e${index}.com`)
  },
  {
    option: 'protectHosts',
    form: 'Unicode names',
    entry: index => `bücherl${index}.de`,
    probe: (policy, index) => !policy.test(`https://bücher1${index}.de`)
  }
]

// `optionsWith(size)` has a list of that length. Its entries are those below `distinct(size)`.
exports.LIST_FORMS = [...hostForms, ...paramForms, ...otherForms].map(
  ({ option, form, entry, probe, more, most = Infinity }) => ({
    title: `${option}, ${form}`,
    option,
    probe,
    distinct: size => Math.min(size, most),
    optionsWith: size => ({ ...more, [option]: Array.from({ length: size }, (_, index) => entry(index % most)) })
  })
)
