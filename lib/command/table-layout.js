'use strict'

// Works out a table's delimiter, header and column from its first lines, as the core splits them.

const calls = require('../engine/calls')
const { holdsUrl, isWords } = require('./cell-kinds')
const { Failure } = require('./failure')
const { peek, rejoined } = require('./input')
const { redactIfPassword } = require('./redact')

/** @import { Flags } from './flags' */
/** @import { Chunks } from './input' */

/**
 * @typedef {object} Layout
 * @property {number} delimiter
 * @property {number} width How many columns there are.
 * @property {number} [column] From 0.
 * @property {number} headRows The header and what stands above it.
 * @property {Row} [guessedHeader] The header, if it was told from the other rows only by being words.
 */

/** @typedef {import('../engine/calls').Row} Row */
/** @typedef {{ delimiter: number, rows: Row[] }} Reading The sample, split at one delimiter. */

const MAX_SAMPLE_BYTES = 2 ** 20
/** Of those that fit equally well the first wins, as it is the least likely to be part of a cell. */
const DELIMITERS = [...'\t;,|']
/** For a single column. UTF-8 never has this byte. */
const NO_DELIMITER = 0xff
/** Excel's way to state the delimiter. */
const SEP_LINE = /^"?sep=([^"\r\n])"?[,;\t]*(?:\r|\n|$)/i

/** @type {(text: string) => string} */
const asName = text => text.trim().replace(/\s+/g, ' ').normalize().toLowerCase()

/** @type {(cells: string[]) => number} */
const countFilled = cells => cells.filter(cell => cell.trim() !== '').length

/** @type {(numbers: number[]) => number} The commonest, and of those the greatest. */
function commonest(numbers) {
  /** @type {(number: number) => number} */
  const count = number => numbers.filter(other => other === number).length
  return [...new Set(numbers)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 1
}

/** @type {<Item extends { score: number[] }>(items: Item[]) => Item} The first of those with the highest scores, in turn. */
const best = items => items.sort((a, b) => b.score.map((part, index) => part - a.score[index]).find(Boolean) ?? 0)[0]

/** @type {(readings: Reading[], column: number | undefined) => Reading & { width: number }} */
function pickByShape(readings, column) {
  const scored = readings.map(reading => {
    const rows = reading.rows.filter(row => !row.isBlank).map(row => row.cells)
    const wide = rows.filter(cells => cells.length > 1)
    // A row of several lines may be rows that stray quotes have joined.
    const oneLiners = wide.filter(cells => !/[\r\n]/.test(cells.join()))
    const width = commonest((oneLiners.length > 0 ? oneLiners : wide).map(cells => cells.length))
    const agreeing = wide.filter(cells => cells.length === width).length
    // A list of URLs has commas on some lines. A table has them on most, or on all that follow its titles.
    const isTable =
      2 * wide.length > rows.length || (agreeing > 1 && rows.slice(-wide.length).every(cells => cells.length > 1))
    const isWideEnough = width > (column ?? 0)
    const urls = wide.filter(cells => (column === undefined ? cells : [cells[column]]).some(holdsUrl)).length
    const isSplit = isTable || readings.length === 1 || (column !== undefined && column > 0)
    return {
      ...reading,
      width: isSplit ? width : 1,
      score: [Number(isSplit && width > 1), Number(isWideEnough), agreeing, urls]
    }
  })
  return best(scored)
}

/** @type {(rows: Row[], width: number, column: number) => Row | undefined} The first row after any titles, if its cell is words. */
function guessHeader(rows, width, column) {
  /** @type {(row: Row) => boolean} A spreadsheet pads a title to the table's width: `Export,,`. */
  const isTitle = ({ cells }) =>
    (cells.length < width || (width > 1 && countFilled(cells.slice(1)) === 0 && Number.isNaN(Number(cells[0])))) &&
    !holdsUrl(cells[column])
  return [rows.find(row => !isTitle(row)), rows[0]].find(row => row !== undefined && isWords(row.cells[column]))
}

/** @type {(readings: Reading[], flags: Flags, unsplit: () => Reading) => Layout} */
function layoutByNumber(readings, flags, unsplit) {
  let column = flags.column === undefined ? undefined : Number(flags.column) - 1
  const { width, ...split } = pickByShape(readings, column)
  if (column !== undefined && column >= width)
    throw new Failure(`there is no column ${column + 1}: the table has ${width}. See --delimiter.`)
  if (column === undefined && !flags.find) {
    // Some exports end each row with a delimiter.
    const hasOthers = width > 1 && split.rows.some(row => countFilled(row.cells.slice(1)) > 0)
    if (hasOthers) throw new Failure(`the table has ${width} columns. Say which holds the URLs with --column.`)
    column = 0
  }
  const { delimiter, rows } = width > 1 || readings.length === 1 ? split : unsplit()
  const filled = rows.filter(row => !row.isBlank)
  const guessedHeader =
    flags.header || flags['no-header'] || column === undefined ? undefined : guessHeader(filled, width, column)
  // A title cannot be the header that --header speaks of, if it has nothing in the column.
  const afterTitles =
    flags.header && !filled[0]?.cells[column ?? 0]?.trim() ? guessHeader(filled, width, column ?? 0) : undefined
  const header = flags.header ? (afterTitles ?? filled[0]) : guessedHeader
  return { delimiter, width, column, headRows: header ? rows.indexOf(header) + 1 : 0, guessedHeader }
}

/** @type {(readings: Reading[], name: string) => Layout} The header is the first row that has the name. */
function layoutByName(readings, name) {
  /** @type {(row: Row) => number[]} */
  const columnsIn = ({ cells }) => cells.flatMap((cell, column) => (asName(cell) === asName(name) ? [column] : []))
  const headers = readings.flatMap(({ delimiter, rows }) => {
    const index = rows.findIndex(row => columnsIn(row).length > 0)
    if (index < 0) return []
    const agreeing = rows.slice(index).filter(below => below.cells.length === rows[index].cells.length).length
    return [
      {
        delimiter,
        header: rows[index],
        titles: rows.slice(0, index),
        score: [-rows[index].line, Number(rows[index].cells.length > 1), agreeing]
      }
    ]
  })
  const shown = JSON.stringify(redactIfPassword(name))
  if (headers.length === 0) {
    const { rows, width } = pickByShape(readings, undefined)
    const cells = rows.find(row => row.cells.length === width && countFilled(row.cells) >= Math.min(2, width))?.cells
    const names =
      cells &&
      !cells.some(holdsUrl) &&
      cells
        .slice(0, 30)
        .map(cell => JSON.stringify(cell.trim().slice(0, 40)))
        .join(', ')
    throw new Failure(
      `there is no column ${shown}. ${names ? `The header has ${names}.` : 'Without a header, give its number.'}`
    )
  }
  const { delimiter, header, titles } = best(headers)
  const columns = columnsIn(header)
  if (columns.length > 1)
    throw new Failure(
      `columns ${columns.map(column => column + 1).join(' and ')} are all named ${shown}. Give a number.`
    )
  // The name is then only some cell's value, and the rows above it are data, which must not pass as titles.
  // A title may be a label and its value: `Source,https://example.com`.
  const data = titles.find(({ cells }) => (countFilled(cells) > 2 ? cells : [cells[columns[0]]]).some(holdsUrl))
  if (data)
    throw new Failure(
      `there is no column ${shown} above line ${data.line}, which has a URL. Without a header, give its number.`
    )
  const width = header.cells.length
  return {
    delimiter: width > 1 || readings.length === 1 ? delimiter : NO_DELIMITER,
    width,
    column: columns[0],
    headRows: titles.length + 1
  }
}

/** @type {(sample: string, isWhole: boolean, flags: Flags) => Layout} `isWhole` is whether the file ends there. */
function findLayout(sample, isWhole, flags) {
  const sepLine = SEP_LINE.exec(sample)
  const sepRows = Number(sepLine !== null)
  /** @type {(delimiter: number) => Reading} */
  function read(delimiter) {
    const rows = calls.splitRows({ text: sample, delimiter }).slice(sepRows)
    // The last row counts even if the sample cuts it short, if it is the only one.
    return { delimiter, rows: isWhole || rows.length < 2 ? rows : rows.slice(0, -1) }
  }
  const stated = flags.delimiter ?? sepLine?.[1]
  const readings = (stated === undefined ? DELIMITERS : [stated]).map(delimiter => read(delimiter.charCodeAt(0)))
  const isNamed = flags.column !== undefined && !/^\d+$/.test(flags.column)
  const layout = isNamed
    ? layoutByName(readings, String(flags.column))
    : layoutByNumber(readings, flags, () => read(NO_DELIMITER))
  return { ...layout, headRows: sepRows + layout.headRows }
}

/** @type {(bytes: Buffer) => number} */
const sampleLength = bytes => calls.sampleLength(bytes.subarray(0, MAX_SAMPLE_BYTES))

/** @type {(chunks: Chunks, flags: Flags) => Promise<{ layout?: Layout, chunks: Chunks }>} No layout for an empty file. */
async function inspectTable(chunks, flags) {
  const { head, rest } = await peek(chunks, bytes => sampleLength(bytes) < bytes.length)
  const length = sampleLength(head)
  const [sample, isWhole] = [head.toString('utf8', 0, length), length === head.length]
  return {
    layout: isWhole && sample.trim() === '' ? undefined : findLayout(sample, isWhole, flags),
    chunks: rejoined(head, rest)
  }
}

module.exports = { inspectTable }
