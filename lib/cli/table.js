'use strict'

// Reads a file as CSV or TSV, in bounded memory. Where the chunks fell makes no difference.

const { byteFunction } = require('../core')
const { lineEnd, nextLine } = require('./blocks')
const { Failure } = require('./failure')
const { limited, nameOf, peek, rejoined } = require('./input')
const { MAX_CELLS, splitRows } = require('./rows')
const { findLayout } = require('./table-layout')

/** @import { Chunks } from './input' */
/** @import { Report } from './report' */
/** @import { Cell, Row } from './rows' */
/** @import { Layout } from './table-layout' */

const filterRows = byteFunction('filterRows')

const MAX_ROW_BYTES = 16 * 2 ** 20
const SAMPLE_LINES = 100
const SAMPLE_BYTES = 2 ** 20
/** Reading an unfinished row again with each chunk would take quadratic time, so a longer one waits until it has doubled. */
const SHORT_ROW_BYTES = 64 * 1024
const QUOTE = 0x22
const NOTHING = Buffer.alloc(0)
const BOM = Buffer.from('\ufeff')

/** @type {(bytes: Buffer) => number} Past the end if there are too few lines yet. */
function sampleEnd(bytes) {
  let end = 0
  for (let lines = 0; lines < SAMPLE_LINES && end <= bytes.length; lines++) end = nextLine(bytes, lineEnd(bytes, end))
  return Math.min(end, SAMPLE_BYTES)
}

/** @type {(chunks: Chunks, flags: import('./flags').Flags, file: string) => Promise<{ layout?: Layout, chunks: Chunks }>} No layout for an empty file. */
async function inspectTable(chunks, flags, file) {
  const { head, rest } = await peek(chunks, bytes => sampleEnd(bytes) < bytes.length)
  const sample = head.subarray(0, sampleEnd(head))
  const isEmpty = head.length === sample.length && String(sample).trim() === ''
  try {
    return { layout: isEmpty ? undefined : findLayout(sample, sample.length === head.length, flags), chunks: rejoined(head, rest) }
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${nameOf(file)}: ${error.message}`) : error
  }
}

/** @type {(row: Row, cell: Cell, text: string, delimiter: number) => Buffer} */
function withCell({ bytes }, { start, end }, text, delimiter) {
  const isQuoted = bytes[start] === QUOTE || text.includes('"') || Buffer.from(text).includes(delimiter)
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(isQuoted ? `"${text.replaceAll('"', '""')}"` : text), bytes.subarray(end)])
}

/** Reads the tables of one run, which share a header if theirs are the same. */
class TableReader {
  /** @type {Buffer | undefined} */
  #printedHead

  /** @param {Report} report */
  constructor(report, limit = MAX_ROW_BYTES) {
    this.report = report
    this.limit = limit
  }

  /** @type {(chunks: Chunks, layout: Layout, hasMark: boolean) => Promise<void>} */
  async read(chunks, layout, hasMark) {
    let toSkip = this.#addHead(layout.head, hasMark)
    // Only the pages that a long row touches take memory.
    const held = Buffer.allocUnsafeSlow(this.limit + SHORT_ROW_BYTES)
    let length = 0
    let retryAt = 0
    for await (const chunk of limited(chunks, SHORT_ROW_BYTES)) {
      const skipped = Math.min(toSkip, chunk.length)
      toSkip -= skipped
      length += chunk.copy(held, length, skipped)
      if (length < retryAt) continue
      length = held.copy(held, 0, this.#addRows(held.subarray(0, length), layout, false), length)
      retryAt = length > SHORT_ROW_BYTES ? Math.min(2 * length, this.limit + 1) : 0
    }
    this.#addRows(held.subarray(0, length), layout, true)
  }

  /** @type {(rows: Row[], hasMark: boolean) => number} Gives its length. */
  #addHead(rows, hasMark) {
    const { flags, output } = this.report
    for (const row of rows) {
      this.#refuseUnclosedQuote(row)
      this.report.line += row.lines
    }
    const head = Buffer.concat(rows.map(row => row.bytes))
    if (flags.count || flags.json || flags.find) return head.length
    // Without its byte order mark, Excel would open the result in the wrong encoding.
    if (this.#printedHead === undefined && hasMark && !output.isTerminal) output.addBytes(BOM)
    if (this.#printedHead !== undefined) output.endLine()
    if (!this.#printedHead?.equals(head)) for (const row of rows) output.printRow(row.bytes)
    this.#printedHead = head
    return head.length
  }

  /** @type {(bytes: Buffer, layout: Layout, isLast: boolean) => number} Gives how many bytes were whole rows. */
  #addRows(bytes, layout, isLast) {
    const { report, limit } = this
    const { delimiter, column } = layout
    for (let start = 0; ; ) {
      // No row may be longer than this view.
      const view = bytes.subarray(start, start + limit)
      const endsFile = isLast && start + view.length === bytes.length
      const from = start
      if (report.hasFastPath && column !== undefined) {
        const settings = [delimiter, Number(endsFile), column]
        start += report.addFiltered((out, keep) => filterRows(view, report.policy.handle, out, [...settings, keep]))
      }
      // Once the fast path gets nowhere, the whole view is read here, so a file of such rows does not take quadratic time.
      for (const row of start === from ? splitRows(view, delimiter, endsFile) : []) {
        this.#addRow(row, layout)
        start += row.bytes.length
      }
      if (start > from) continue
      if (start === bytes.length || (!isLast && bytes.length - start <= limit)) return start
      throw new Failure(report.atLine(`the row is over ${limit / 2 ** 20} MiB or ${MAX_CELLS} cells. Is a quote left open?`))
    }
  }

  /** @type {(row: Row, layout: Layout) => void} */
  #addRow(row, { delimiter, column }) {
    const { report } = this
    this.#refuseUnclosedQuote(row)
    if (report.flags.find) {
      for (const [index, cell] of row.cells.entries()) {
        if (column === undefined || index === column) report.addFreeText(cell.value, { column: index + 1 })
      }
    } else if (!row.isBlank && column !== undefined) {
      const cell = row.cells[column]
      const printed = report.addUrl(cell?.value ?? NOTHING, true)
      if (printed) report.output.printRow(report.forms.rewrites ? withCell(row, cell, printed.shown, delimiter) : row.bytes)
    }
    report.line += row.lines
  }

  /** @param {Row} row There is no telling where the next row starts, so this ends the run. */
  #refuseUnclosedQuote(row) {
    if (row.hasUnclosedQuote) throw new Failure(this.report.atLine('a quote in this row is not closed.'))
  }
}

module.exports = { TableReader, inspectTable }
