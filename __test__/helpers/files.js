'use strict'

const { findUrls } = require('is-url-http')
const { awkwardUrl } = require('./awkward')

const PLAIN = ['https://example.com', 'http://example.org/a', 'HTTP://Example.com:80', 'http://a.io/é', 'nope', '']
const SPACES = [' ', '\t', '\u00a0', '\u3000', '\ufeff', '\u0085', '\0']

// Lines of URLs with every kind of line end, some padded and a few not UTF-8.
exports.awkwardFile = (random, lines, makeLine = awkwardUrl) => {
  const { chance, pick } = random
  const padding = () => (chance(10) ? pick(SPACES) : '')
  const parts = Array.from({ length: lines }, () => [
    padding() + (chance(50) ? pick(PLAIN) : makeLine(random)) + padding(),
    chance(2) ? [0xff] : '',
    pick(['\n', '\n', '\r\n', '\r'])
  ])
  return Buffer.concat(parts.flat().map(part => Buffer.from(part)))
}

const NOTES = ['', 'plain', 'a, b; c', 'say "hi"', 'two\r\nlines', 'three\nshort\rlines', '\ufeffmark', 'é']

// A table whose second column is named url. Each row has its bytes and, unless it is blank, that cell's value,
// the cell as it is written, and in Latin-1 what stands before and after it.
exports.awkwardTable = (random, count) => {
  const { chance, pick } = random
  const delimiter = pick([...',;\t|'])
  const write = value =>
    chance(20) || /["\r\n]/.test(value) || value.includes(delimiter) ? `"${value.replaceAll('"', '""')}"` : value
  const makeRow = () => {
    if (chance(3)) return { bytes: Buffer.from(`${pick(['', delimiter.repeat(2)])}\r\n`) }
    const awkward = String(Buffer.from(chance(60) ? pick(PLAIN) : awkwardUrl(random)))
    // tables.test.js has the cells that hold several URLs.
    const hasSecondUrl =
      /\S\s.*:\/\//s.test(awkward) || findUrls(awkward.trim(), { refused: true }).some(link => link.start > 0)
    const url = hasSecondUrl ? pick(PLAIN) : awkward
    const [first, cell, last] = [`${pick(NOTES)}1`, url, pick(NOTES)].map(write)
    const before = Buffer.from(first + delimiter + (cell.startsWith('"') && chance(10) ? ' ' : ''))
    const notUtf8 = chance(5) && !last.endsWith('"') ? [[0xe9]] : []
    const after = Buffer.concat(
      [delimiter + last, ...notUtf8, pick(['\n', '\r\n', '\r'])].map(part => Buffer.from(part))
    )
    return {
      url,
      cell,
      before: before.toString('latin1'),
      after: after.toString('latin1'),
      bytes: Buffer.concat([before, Buffer.from(cell), after])
    }
  }
  return {
    delimiter,
    header: Buffer.from(`${['id', 'url', 'note'].join(delimiter)}\n`),
    rows: Array.from({ length: count }, makeRow)
  }
}
