'use strict'

const test = require('ava')
const { createPolicy, findUrls, parseHostList } = require('..')
const { OPTIONS } = require('../lib/policy/option-table')
const { LIST_FORMS } = require('./helpers/list-forms')
const { sized } = require('./helpers/size')

// More than go to the core in one piece.
const SIZE = sized(2100, 30_000)

test('every option that takes a list has a form for the growth suite and the memory sweeps', t => {
  const listOptions = OPTIONS.filter(option => option.type.endsWith('list')).map(option => option.name)
  t.deepEqual([...new Set(LIST_FORMS.map(form => form.option))].sort(), listOptions.sort())
})

test('a long list has each of its entries, and no other', t => {
  for (const { title, optionsWith, distinct, probe } of LIST_FORMS) {
    const policy = createPolicy(optionsWith(SIZE))
    const indexes = Array.from({ length: distinct(SIZE) + 20 }, (_, index) => index)
    const wrong = indexes.filter(index => probe(policy, index) !== index < distinct(SIZE))
    t.deepEqual(wrong.slice(0, 5), [], title)
    policy.dispose()
  }
})

test('a bad entry is named wherever it stands in a long list', t => {
  const hosts = Array.from({ length: 5000 }, (_, index) => `host${index}.example.com`)
  for (const index of [0, 2047, 2048, 4999]) {
    t.throws(() => createPolicy({ blockHosts: hosts.toSpliced(index, 1, '*a.io') }), { message: /got "\*a\.io"/ })
    t.throws(() => createPolicy({ blockHosts: hosts.toSpliced(index, 1, 'a.io\nb.io') }), { message: /got "a\.io/ })
  }
  t.false(createPolicy({ blockHosts: hosts }).test('https://host4999.example.com'))
})

test('a path of very many segments matches only as a whole', t => {
  const path = '/a'.repeat(100_000)
  const { test: passes } = createPolicy({ allowHosts: [`example.com${path}`] })
  t.deepEqual(
    [path, `${path}/b`, path.slice(2), `${path}b`].map(tail => passes(`https://example.com${tail}`)),
    [true, true, false, false]
  )
})

test('a path with an empty segment is another path', t => {
  const { test: passes } = createPolicy({ allowHosts: ['example.com/a//b', 'example.com/c/d', 'example.org/b'] })
  const paths = ['/a//b', '/a/b', '/a/c/b', '/c//d', '/c/d', '/b', '//b']
  t.deepEqual(
    paths.filter(path => passes(`https://example.com${path}`)),
    ['/a//b', '/c/d']
  )
})

test('an ArrayBuffer is read as bytes, and not as an empty file', t => {
  const { buffer } = new TextEncoder().encode('example.com\n')
  t.deepEqual(parseHostList(buffer, { use: 'allow' }).hosts, ['example.com'])
  t.like(findUrls(buffer), [{ href: 'https://example.com/' }])
})

test('a file of several pieces gives the same as bytes and as text', t => {
  const lines = Array.from({ length: 30_000 }, (_, index) => (index % 7 ? `bücher${index}.de` : '\ufeff? 😀'))
  const text = lines.join('\r\n')
  const bytes = Buffer.from(text)
  const list = parseHostList(text, { use: 'allow' })
  t.deepEqual([list.hosts.length + list.skipped.length, list.skipped.at(-1)], [30_000, 29_996])
  t.is(JSON.stringify(parseHostList(bytes, { use: 'allow' })), JSON.stringify(list))
  const links = findUrls(bytes)
  t.is(links.length, list.hosts.length)
  t.true(links.every(link => text.slice(link.start, link.end) === link.text))
})
