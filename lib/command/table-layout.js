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
 * @property {number} [column] The column to judge, from 0.
 * @property {number} headRows How many rows the header and the titles above it take.
 * @property {Row} [guessedHeader] The header, if it was told from the other rows only by being words.
 */

/** @typedef {import('../engine/calls').Row} Row */
/** @typedef {{ delimiter: number, rows: Row[] }} Reading The sample, split at one delimiter. */

const MAX_SAMPLE_BYTES = 2 ** 20
/** The delimiters to try. If several fit equally well the first wins, as it is the least likely to be in a cell. */
const DELIMITERS = [...'\t;,|']
/** The delimiter for a table of one column. UTF-8 never has this byte, so no row is split. */
const NO_DELIMITER = 0xff
/** Excel's way to state the delimiter: a first line such as `sep=;`. */
const SEP_LINE = /^"?sep=([^"\r\n])"?[,;\t]*(?:\r|\n|$)/i

/** @type {(text: string) => string} */
const asName = text => text.trim().replace(/\s+/g, ' ').normalize().toLowerCase()

/** @type {(cells: string[]) => number} */
const countFilled = cells => cells.filter(cell => cell.trim() !== '').length

/**
 * The number that occurs most often, or the greatest of those that tie. It is 1 for an empty list.
 * @type {(numbers: number[]) => number}
 */
function commonest(numbers) {
  /** @type {(number: number) => number} */
  const count = number => numbers.filter(other => other === number).length
  return [...new Set(numbers)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 1
}

/**
 * Sorts the higher score first. Later parts of a score only break ties.
 * @type {(a: number[], b: number[]) => number}
 */
function compareScores(a, b) {
  for (let index = 0; index < a.length; index++) {
    if (a[index] !== b[index]) return b[index] - a[index]
  }
  return 0
}

/**
 * The first item that has the highest score.
 * @type {<Item extends { score: number[] }>(items: Item[]) => Item}
 */
const best = items => items.sort((a, b) => compareScores(a.score, b.score))[0]

/**
 * Picks the delimiter that makes the sample look most like a table.
 * @type {(readings: Reading[], column: number | undefined) => Reading & { width: number }}
 */
function pickByShape(readings, column) {
  const isOnlyDelimiter = readings.length === 1
  const needsSeveralColumns = column !== undefined && column > 0
  /** @type {(cells: string[]) => boolean} */
  const hasUrl = cells => (column === undefined ? cells.some(holdsUrl) : holdsUrl(cells[column]))

  const scored = readings.map(reading => {
    const rows = reading.rows.filter(row => !row.isBlank).map(row => row.cells)
    const wide = rows.filter(cells => cells.length > 1)
    // A row of several lines may be rows that stray quotes have joined, so its width counts only if there is no other.
    const oneLiners = wide.filter(cells => !/[\r\n]/.test(cells.join()))
    const trusted = oneLiners.length > 0 ? oneLiners : wide
    const width = commonest(trusted.map(cells => cells.length))
    const agreeing = wide.filter(cells => cells.length === width).length

    // A list of URLs has commas on some lines. A table has them on most, or on all that follow its titles.
    const isMostlyWide = 2 * wide.length > rows.length
    const isWideAfterTitles = () => agreeing > 1 && rows.slice(-wide.length).every(cells => cells.length > 1)
    const looksLikeTable = isMostlyWide || isWideAfterTitles()
    const isSplit = looksLikeTable || isOnlyDelimiter || needsSeveralColumns

    const hasSeveralColumns = isSplit && width > 1
    const isWideEnough = width > (column ?? 0)
    const rowsWithUrl = wide.filter(hasUrl).length
    return {
      ...reading,
      width: isSplit ? width : 1,
      score: [Number(hasSeveralColumns), Number(isWideEnough), agreeing, rowsWithUrl]
    }
  })
  return best(scored)
}

/**
 * Whether a row looks like a title above the header.
 * @type {(row: Row, width: number, column: number) => boolean}
 */
function isTitle({ cells }, width, column) {
  if (cells.length >= width) {
    // A spreadsheet pads a title to the table's width: `Export,,`. But `42,,` is data.
    const isPadded = width > 1 && countFilled(cells.slice(1)) === 0
    if (!isPadded || !Number.isNaN(Number(cells[0]))) return false
  }
  return !holdsUrl(cells[column])
}

/**
 * The header is the first row after any titles, or else the very first row, provided that its cell in the column is
 * words.
 * @type {(rows: Row[], width: number, column: number) => Row | undefined}
 */
function guessHeader(rows, width, column) {
  const afterTitles = rows.find(row => !isTitle(row, width, column))
  if (afterTitles && isWords(afterTitles.cells[column])) return afterTitles
  if (rows.length > 0 && isWords(rows[0].cells[column])) return rows[0]
  return undefined
}

/**
 * The row that --header means. That is the first, unless it has nothing in the column and so may be a title.
 * @type {(rows: Row[], width: number, column: number) => Row | undefined}
 */
function statedHeader(rows, width, column) {
  const firstCell = rows[0]?.cells[column] ?? ''
  if (firstCell.trim() !== '') return rows[0]
  return guessHeader(rows, width, column) ?? rows[0]
}

/**
 * The layout when --column is a number or is not given. `unsplit` reads the sample as one column.
 * @type {(readings: Reading[], flags: Flags, unsplit: () => Reading) => Layout}
 */
function layoutByNumber(readings, flags, unsplit) {
  let column = flags.column === undefined ? undefined : Number(flags.column) - 1
  const { width, ...split } = pickByShape(readings, column)
  if (column !== undefined && column >= width) {
    throw new Failure(`there is no column ${column + 1}: the table has ${width}. See --delimiter.`)
  }
  if (column === undefined && !flags.find) {
    // Empty columns do not count, as some exports end each row with a delimiter.
    const hasOthers = width > 1 && split.rows.some(row => countFilled(row.cells.slice(1)) > 0)
    if (hasOthers) throw new Failure(`the table has ${width} columns. Say which holds the URLs with --column.`)
    column = 0
  }
  const keepsDelimiter = width > 1 || readings.length === 1
  const { delimiter, rows } = keepsDelimiter ? split : unsplit()
  const filled = rows.filter(row => !row.isBlank)

  let header
  let guessedHeader
  if (flags.header) {
    header = statedHeader(filled, width, column ?? 0)
  } else if (!flags['no-header'] && column !== undefined) {
    guessedHeader = guessHeader(filled, width, column)
    header = guessedHeader
  }
  const headRows = header ? rows.indexOf(header) + 1 : 0
  return { delimiter, width, column, headRows, guessedHeader }
}

/**
 * What to tell a user whose column was not found: the names that the header has, if there seems to be one.
 * @type {(readings: Reading[]) => string}
 */
function adviseOnColumns(readings) {
  const { rows, width } = pickByShape(readings, undefined)
  const header = rows.find(({ cells }) => cells.length === width && countFilled(cells) >= Math.min(2, width))
  if (!header || header.cells.some(holdsUrl)) return 'Without a header, give its number.'
  const names = header.cells.slice(0, 30).map(cell => JSON.stringify(cell.trim().slice(0, 40)))
  return `The header has ${names.join(', ')}.`
}

/**
 * The layout when --column is a name. The header is the first row that has the name.
 * @type {(readings: Reading[], name: string) => Layout}
 */
function layoutByName(readings, name) {
  /** @type {(row: Row) => number[]} */
  const columnsIn = ({ cells }) => cells.flatMap((cell, column) => (asName(cell) === asName(name) ? [column] : []))
  const headers = readings.flatMap(({ delimiter, rows }) => {
    const index = rows.findIndex(row => columnsIn(row).length > 0)
    if (index < 0) return []
    const header = rows[index]
    const agreeing = rows.slice(index).filter(below => below.cells.length === header.cells.length).length
    // The earliest header wins, then one of several columns, then the one that most rows match in width.
    const score = [-header.line, Number(header.cells.length > 1), agreeing]
    return [{ delimiter, header, titles: rows.slice(0, index), score }]
  })
  const shown = JSON.stringify(redactIfPassword(name))
  if (headers.length === 0) throw new Failure(`there is no column ${shown}. ${adviseOnColumns(readings)}`)

  const { delimiter, header, titles } = best(headers)
  const columns = columnsIn(header)
  if (columns.length > 1) {
    const numbers = columns.map(column => column + 1).join(' and ')
    throw new Failure(`columns ${numbers} are all named ${shown}. Give a number.`)
  }
  const [column] = columns

  // If a row above the header has a URL, the name was only some cell's value. The rows above it are then data, and must
  // not be printed unjudged as titles. But a title may be a label and its value, `Source,https://example.com`, so in a
  // row with up to two filled cells only a URL in the judged column counts.
  const data = titles.find(({ cells }) => (countFilled(cells) > 2 ? cells.some(holdsUrl) : holdsUrl(cells[column])))
  if (data) {
    throw new Failure(
      `there is no column ${shown} above line ${data.line}, which has a URL. Without a header, give its number.`
    )
  }
  const width = header.cells.length
  const keepsDelimiter = width > 1 || readings.length === 1
  return { delimiter: keepsDelimiter ? delimiter : NO_DELIMITER, width, column, headRows: titles.length + 1 }
}

/**
 * `isWhole` is whether the file ends there.
 * @type {(sample: string, isWhole: boolean, flags: Flags) => Layout}
 */
function findLayout(sample, isWhole, flags) {
  const sepLine = SEP_LINE.exec(sample)
  const sepRows = sepLine === null ? 0 : 1
  /** @type {(delimiter: number) => Reading} */
  function read(delimiter) {
    const rows = calls.splitRows({ text: sample, delimiter }).slice(sepRows)
    // Drop the last row, which the end of the sample may have cut short, unless it is the only one.
    const keepsLastRow = isWhole || rows.length < 2
    return { delimiter, rows: keepsLastRow ? rows : rows.slice(0, -1) }
  }
  const stated = flags.delimiter ?? sepLine?.[1]
  const delimiters = stated === undefined ? DELIMITERS : [stated]
  const readings = delimiters.map(delimiter => read(delimiter.charCodeAt(0)))
  const isNamed = flags.column !== undefined && !/^\d+$/.test(flags.column)
  const layout = isNamed
    ? layoutByName(readings, String(flags.column))
    : layoutByNumber(readings, flags, () => read(NO_DELIMITER))
  return { ...layout, headRows: sepRows + layout.headRows }
}

/** @type {(bytes: Buffer) => number} */
const sampleLength = bytes => calls.sampleLength(bytes.subarray(0, MAX_SAMPLE_BYTES))

/**
 * No layout for an empty file.
 * @type {(chunks: Chunks, flags: Flags) => Promise<{ layout?: Layout, chunks: Chunks }>}
 */
async function inspectTable(chunks, flags) {
  const { head, rest } = await peek(chunks, bytes => sampleLength(bytes) < bytes.length)
  const length = sampleLength(head)
  const sample = head.toString('utf8', 0, length)
  const isWhole = length === head.length
  const isEmpty = isWhole && sample.trim() === ''
  const layout = isEmpty ? undefined : findLayout(sample, isWhole, flags)
  return { layout, chunks: rejoined(head, rest) }
}

module.exports = { inspectTable }
