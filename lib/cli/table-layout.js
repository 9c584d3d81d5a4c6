'use strict'

// Works out a table's delimiter, header and column from its first lines.

const { checkUrl } = require('../lazy-exports')
const { Failure } = require('./failure')
const { redactIfPassword } = require('./redact')
const { splitRows } = require('./rows')

/** @import { Row } from './rows' */

/**
 * @typedef {object} Layout
 * @property {number} delimiter
 * @property {number} width How many columns there are.
 * @property {number | undefined} column From 0.
 * @property {Row[]} head The header and what stands above it.
 */

/** @typedef {{ delimiter: number, rows: Row[], texts: string[][] }} Reading The sample, split at one delimiter. */

/** Of those that fit equally well the first wins, as it is the least likely to be part of a cell. */
const DELIMITERS = [...'\t;,|'].map(character => character.charCodeAt(0))
/** For a single column. UTF-8 never has this byte. */
const NO_DELIMITER = 0xff
/** Excel's way to state the delimiter. */
const SEP_LINE = /^"?sep=([^"\r\n])"?[,;\t]*(?:\r|\n|$)/i

/** @type {(text: string) => string} */
const asName = text => text.trim().replace(/^"(.*)"$/, '$1').replace(/\s+/g, ' ').normalize().toLowerCase()

/** @type {(cells: string[]) => number} */
const countFilled = cells => cells.filter(cell => cell.trim() !== '').length

/** @type {(cell?: string) => boolean} Whatever the policy, or a blocked URL in the first row would pass as a header. */
function holdsUrl(cell = '') {
  const text = cell.trim()
  // Headers such as `URL:` and `og:url` would pass for a scheme.
  if (/^[\p{L}\d_ :-]*$/u.test(text)) return false
  const result = checkUrl(text)
  return result.ok || result.code !== 'MISSING_SCHEME' || result.suggestion !== undefined || /^\.*\//.test(text)
}

/** @type {(numbers: number[]) => number} The commonest, and of those the greatest. */
function commonest(numbers) {
  /** @type {(number: number) => number} */
  const count = number => numbers.filter(other => other === number).length
  return [...new Set(numbers)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 1
}

/** @type {<Item extends { score: number[] }>(items: Item[]) => Item} The first of those with the highest scores, in turn. */
const best = items => items.sort((a, b) => b.score.map((part, index) => part - a.score[index]).find(Boolean) ?? 0)[0]

/** @type {(reading: Reading) => string[][]} */
const filledRows = ({ rows, texts }) => texts.filter((_, index) => !rows[index].isBlank)

/** @type {(readings: Reading[], column: number | undefined) => Reading & { width: number }} */
function pickByShape(readings, column) {
  const scored = readings.map(reading => {
    const rows = filledRows(reading)
    const wide = rows.filter(cells => cells.length > 1)
    const width = commonest(wide.map(cells => cells.length))
    const agreeing = wide.filter(cells => cells.length === width).length
    // A list of URLs has commas on some lines. A table has them on most, or on all that follow its titles.
    const isTable = 2 * wide.length > rows.length || (agreeing > 1 && rows.slice(-wide.length).every(cells => cells.length > 1))
    const isWideEnough = width > (column ?? 0)
    const urls = wide.filter(cells => (column === undefined ? cells : [cells[column]]).some(holdsUrl)).length
    const isSplit = isTable || readings.length === 1 || (column !== undefined && column > 0)
    return { ...reading, width: isSplit ? width : 1, score: [Number(isSplit && width > 1), Number(isWideEnough), agreeing, urls] }
  })
  return best(scored)
}

/** @type {(readings: Reading[], column: number | undefined) => Layout} */
function layoutByNumber(readings, column) {
  const { delimiter, rows, texts, width } = pickByShape(readings, column)
  if (column !== undefined && column >= width && rows.length > 0) {
    throw new Failure(`there is no column ${column + 1}: the table has ${width}. See --delimiter.`)
  }
  const layout = { delimiter, width, column }
  if (column === undefined) return { ...layout, head: [] }
  /** @type {(cells: string[]) => boolean} A spreadsheet pads a title to the table's width: `Export,,`. */
  const isTitle = cells => cells.length < width || (width > 1 && countFilled(cells.slice(1)) === 0 && Number.isNaN(Number(cells[0])))
  const first = texts.findIndex((cells, index) => !rows[index].isBlank && (holdsUrl(cells[column]) || !isTitle(cells)))
  return { ...layout, head: first < 0 ? [] : rows.slice(0, holdsUrl(texts[first][column]) ? first : first + 1) }
}

/** @type {(readings: Reading[], name: string) => Layout} */
function layoutByName(readings, name) {
  const headers = readings.flatMap(({ delimiter, rows, texts }) =>
    texts.flatMap((cells, index) => {
      const columns = cells.flatMap((cell, column) => (asName(cell) === asName(name) ? [column] : []))
      if (columns.length === 0) return []
      // If the name is only some cell's value, the rows above it are data, and must not be passed over as titles.
      const dataAbove = texts.slice(0, index).filter(above => countFilled(above) >= countFilled(cells) && above.some(holdsUrl))
      if (dataAbove.length > 1) return []
      const agreeing = texts.slice(index).filter(below => below.length === cells.length).length
      const score = [Number(countFilled(cells) > 1), agreeing]
      return [{ delimiter, width: cells.length, columns, head: rows.slice(0, index + 1), score }]
    })
  )
  const shown = JSON.stringify(redactIfPassword(name))
  if (headers.length === 0) {
    const reading = pickByShape(readings, undefined)
    const header = filledRows(reading).find(cells => cells.length === reading.width && countFilled(cells) >= Math.min(2, reading.width))
    const isHeader = header !== undefined && !header.some(holdsUrl)
    const names = isHeader && header.slice(0, 30).map(cell => JSON.stringify(cell.trim().slice(0, 40))).join(', ')
    throw new Failure(`there is no column ${shown}. ${names ? `The header has ${names}.` : 'Without a header, give its number.'}`)
  }
  const { delimiter, width, columns, head } = best(headers)
  if (columns.length > 1) throw new Failure(`columns ${columns.map(column => column + 1).join(' and ')} are all named ${shown}. Give a number.`)
  return { delimiter, width, column: columns[0], head }
}

/**
 * @param {Buffer} sample The file's first lines.
 * @param {boolean} isWhole Whether the file ends there.
 * @param {{ column?: string, delimiter?: string }} flags
 * @returns {Layout}
 */
function findLayout(sample, isWhole, { column, delimiter }) {
  const sepLine = SEP_LINE.exec(sample.toString('latin1', 0, 256))
  const stated = delimiter ?? sepLine?.[1]
  const sepRows = sepLine ? splitRows(sample, NO_DELIMITER, isWhole).slice(0, 1) : []
  const body = sample.subarray(sepRows[0]?.bytes.length)
  const readings = (stated === undefined ? DELIMITERS : [stated.charCodeAt(0)]).map(code => {
    // The last row counts even if the sample cuts it short, as it may be the only one.
    const rows = splitRows(body, code, true)
    if (!isWhole && rows.length > 1) rows.pop()
    return { delimiter: code, rows, texts: rows.map(row => row.cells.map(cell => String(cell.value))) }
  })
  const isNamed = column !== undefined && !/^\d+$/.test(column)
  const layout = isNamed ? layoutByName(readings, column) : layoutByNumber(readings, column === undefined ? column : Number(column) - 1)
  const isSplit = layout.width > 1 || stated !== undefined
  return { ...layout, delimiter: isSplit ? layout.delimiter : NO_DELIMITER, head: [...sepRows, ...layout.head] }
}

module.exports = { findLayout }
