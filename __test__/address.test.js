'use strict'

const test = require('ava')
const { addressScope, checkUrl } = require('..')
const { dataTest, readCases, readData } = require('./helpers/data')

test('the address cases', t => {
  for (const { address, scope } of readCases('addresses')) t.is(addressScope(address), scope ?? undefined, address)
})

test('any spelling, with or without brackets or a zone', t => {
  for (const address of [
    '2130706433',
    '0x7f.1',
    '127.0.0.1.',
    '%31%32%37.0.0.1',
    '１２７。0。0。1',
    '[::1%25lo]',
    '::FFFF:127.0.0.1'
  ]) {
    t.is(addressScope(address), 'loopback', address)
  }
  for (const other of [
    '',
    'localhost',
    '[127.0.0.1]',
    '127.0.0.1:80',
    '127.0.0.1%lo',
    '[::1',
    '::1%',
    '[::1]:80',
    '10.0.0.0/8',
    null,
    Symbol('a')
  ]) {
    t.is(addressScope(other), undefined)
  }
})

function parseBlock(block) {
  const [address, length] = block.split('/')
  const bits = address.includes(':') ? 128 : 32
  const [head, tail = []] = address.split('::').map(run => run.split(/[.:]/).filter(Boolean))
  const parts = bits === 32 ? head : [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail]
  const first = parts.reduce(
    (sum, part) => (bits === 32 ? (sum << 8n) + BigInt(part) : (sum << 16n) + BigInt(`0x${part}`)),
    0n
  )
  return { bits, length: Number(length), first, last: first + (1n << BigInt(bits - length)) - 1n }
}

const SCOPES_BY_NAME = [
  [/Loopback/, 'loopback'],
  [/Private-Use|Unique-Local/, 'private'],
  [/Shared Address/, 'shared'],
  [/Link.Local/, 'link-local'],
  [/Documentation/, 'documentation'],
  [/Unspecified|This host/, 'unspecified'],
  [/IPv4-mapped/, 'inner']
]

function readRegistry(family) {
  const csv = readData(`iana/iana-${family}-special-registry-1.csv`).replace(/"[^"]*"/g, field =>
    field.replace(/[\s,"]+/g, ' ')
  )
  const [header, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map(row => row.split(','))
  return rows.flatMap(row => {
    const isGlobal = row[header.indexOf('Globally Reachable')].startsWith('True')
    const scope = isGlobal ? 'public' : (SCOPES_BY_NAME.find(([name]) => name.test(row[1]))?.[1] ?? 'reserved')
    return row[0].match(/\S+\/\d+/g).map(block => ({ ...parseBlock(block), scope }))
  })
}

dataTest("the edges of every block in IANA's registries", t => {
  const contract = {
    '0.0.0.0/0': 'public',
    '224.0.0.0/4': 'multicast',
    '::/0': 'reserved',
    '2000::/3': 'public',
    'ff00::/8': 'multicast',
    '64:ff9b::/96': 'inner'
  }
  const registered = [...readRegistry('ipv4'), ...readRegistry('ipv6')]
  t.is(registered.length, 51)
  const blocks = [...Object.entries(contract).map(([block, scope]) => ({ ...parseBlock(block), scope })), ...registered]
  blocks.sort((a, b) => b.length - a.length)
  const expected = (bits, value) => {
    const { scope } = blocks.find(block => block.bits === bits && block.first <= value && value <= block.last)
    return scope === 'inner' ? expected(32, value & 0xffffffffn) : scope
  }
  for (const { bits, first, last } of blocks) {
    for (const value of [first - 1n, first, last, last + 1n].filter(edge => edge >= 0n && edge < 1n << BigInt(bits))) {
      const pieces = value
        .toString(16)
        .padStart(bits / 4, '0')
        .match(/.{4}/g)
        .join(':')
      for (const host of bits === 32 ? [`${value}`, `[::ffff:${pieces}]`, `[64:ff9b::${pieces}]`] : [`[${pieces}]`]) {
        const scope = expected(bits, value)
        t.is(addressScope(host), scope, host)
        t.is(checkUrl(`http://${host}`).scope, scope, host)
        t.is(checkUrl(`http://${host}`, { network: 'public' }).ok, scope === 'public', host)
      }
    }
  }
})
