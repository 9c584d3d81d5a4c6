'use strict'

// Writes out what the core has judged: its text as it is, or its records as JSON, and a message for each trouble.

const { refuse } = require('../functions/check')
const { Failure } = require('./failure')
const { escapeControls } = require('./output')
const { redactUrl } = require('./redact')
const { Seen } = require('./seen')
const { settingsFor } = require('./settings')

/** @import { Batch, Judged, Totals, Trouble, Troubled } from './records' */

/** @type {Partial<Record<Trouble, string>>} */
const FAILURES = {
  OpenQuote: 'a quote in this row is not closed.',
  HiddenRows: 'a quoted cell runs over lines that each look like a row. Is its quote a stray one?',
  LongRow: 'the row is over 16 MiB or 65536 cells. Is a quote left open?'
}
/** @type {Partial<Record<Trouble, import('../../index').Code>>} The troubles that stand in for a URL's result. */
const CODES = { NotDecoded: 'EMPTY', TooLong: 'TOO_LONG' }

class Report {
  /** @type {Totals} */
  totals = { accepted: 0, refused: 0, links: 0, batched: 0 }
  /** Once is enough, for all files. */
  hasToldOfEscapes = false
  #seen = new Seen()
  #file = { name: '-', encoding: 'utf-8', hasMark: false, headRows: 0 }
  /** @type {Buffer[]} */
  #head = []
  /** @type {Buffer | undefined} Tables share a header if theirs are the same. */
  #printedHead

  /**
   * @param {import('./flags').Flags} flags
   * @param {import('./output').Output} output
   * @param {boolean} hasArguments Each that is refused gets a message.
   */
  constructor(flags, output, hasArguments) {
    this.flags = flags
    this.output = output
    this.hasArguments = hasArguments
    /** @type {((host: string) => string) | undefined} */
    this.siteOf = flags.site ? require('../functions/site').siteOfHost : undefined
    this.settings = settingsFor(flags, { hasArguments, isTerminal: output.isTerminal })
  }

  /** @type {(name: string, text: { encoding: string, hasMark: boolean }, layout?: { headRows: number }) => void} */
  startFile(name, { encoding, hasMark }, layout) {
    this.#file = { name, encoding, hasMark: hasMark && encoding === 'utf-8', headRows: layout?.headRows ?? 0 }
    this.#head = []
    this.output.endLine()
    if (layout?.headRows === 0) this.#printHead()
  }

  /** @type {(batch: Batch, printed: Buffer) => void} Text that no record speaks for is written as it is. */
  add({ records, totals }, printed) {
    this.totals = totals
    let done = 0
    for (const record of records) {
      if (done < record.start) this.output.addBytes(printed.subarray(done, record.start))
      done = record.end
      if ('trouble' in record) this.#tell(record)
      else if (!('isHead' in record)) this.#addJudged(record, printed)
      else if (this.#head.push(Buffer.from(printed.subarray(record.start, done))) === this.#file.headRows)
        this.#printHead()
    }
    this.output.addBytes(printed.subarray(done))
  }

  /** @type {(line: number, message: string) => string} */
  atLine(line, message) {
    return `${this.#file.name === '-' ? '' : `${this.#file.name}: `}line ${line}: ${message}`
  }

  printTotals() {
    const { flags } = this
    const { accepted, refused, links } = this.totals
    const unique = flags.unique ? this.#seen.size : undefined
    const totals = flags.find ? { links: unique ?? links } : { accepted, refused, unique }
    const phrases = Object.entries(totals).flatMap(([name, total]) => (total === undefined ? [] : [`${total} ${name}`]))
    this.output.add(`${flags.json ? JSON.stringify(totals) : phrases.join(', ')}\n`)
  }

  /** @type {(record: Judged, printed: Buffer) => void} */
  #addJudged({ line, start, end, isAccepted, isShown, formStart, formEnd, identity, result }, printed) {
    const { flags, output } = this
    const siteOf = isAccepted ? this.siteOf : undefined
    const isRepeat = flags.unique && isShown && !this.#seen.add(siteOf ? siteOf(identity) : identity)
    if (isRepeat || flags.count) {
      // Only counted.
    } else if (flags.json) {
      const fields = siteOf
        ? { ...result, host: flags.host ? result.host : undefined, site: siteOf(String(result.host)) }
        : result
      if (isShown || !flags.invert) this.#printJson(line, fields)
    } else if (siteOf && isShown) {
      const site = Buffer.from(siteOf(printed.toString('utf8', formStart, formEnd)))
      output.printRow(Buffer.concat([printed.subarray(start, formStart), site, printed.subarray(formEnd, end)]))
    } else if (isShown) {
      output.printRow(printed.subarray(start, end))
    }
    if (this.hasArguments && 'ok' in result && !result.ok) {
      const suggestion = result.suggestion === undefined ? '' : ` Did you mean ${redactUrl(result.suggestion)}?`
      const model = result.imitates === undefined ? '' : ` It imitates ${result.imitates}.`
      output.warn(`${redactUrl(result.input)}: ${result.code}: ${result.message}${suggestion}${model}`)
    }
  }

  /** @param {Troubled} record */
  #tell({ line, trouble, offset }) {
    const [failure, code, { flags }] = [FAILURES[trouble], CODES[trouble], this]
    if (failure) throw new Failure(this.atLine(line, failure))
    this.hasToldOfEscapes ||= trouble.endsWith('Escape')
    const notDecoded = `The line is not ${this.#file.encoding.toUpperCase()}. See --encoding.`
    const message = /** @type {Record<string, string>} */ ({
      NotDecoded: notDecoded,
      TooLong: refuse('TOO_LONG').message,
      HasBreak: 'Refused, as is every line with a tab inside. For a table, use --column.',
      Formula: 'Refused, as a spreadsheet would take its host for a formula. See --only-cell.',
      GuessedHost: `${notDecoded} A link with such a byte was left out.`,
      GuessedTail: `${notDecoded} A link with such a byte was read as Windows-1252.`,
      HtmlEscape:
        'A link has &amp;, which is not decoded. If the text is HTML, use --escapes html; if not, --escapes none.',
      JsonEscape:
        'A link has \\/ or \\u0026, which is not decoded. If the text is JSON, use --escapes json; if not, --escapes none.',
      MailEscape:
        'A link has =3D, as quoted-printable mail does. Decode that with a MIME parser first, or else use --escapes none.',
      CutWord: `A word is too long to search whole. A link at character ${offset} would be missed.`
    })[trouble]
    if (code && flags.json && !flags.count && !flags.find)
      this.#printJson(line, { input: null, ok: false, code, message })
    else this.output.warn(this.atLine(line, message))
  }

  #printHead() {
    const { flags, output } = this
    if (!this.settings.prints || flags.find || flags['only-cell']) return
    // Without its byte order mark, Excel would open the result in the wrong encoding.
    if (this.#printedHead === undefined && this.#file.hasMark && !output.isTerminal) output.add('\ufeff')
    const head = Buffer.concat(this.#head)
    if (this.#printedHead?.equals(head)) return
    if (this.#printedHead)
      output.warn(
        `${this.#file.name}: its header differs from the last file's, so the output is not one table. See --only-cell.`
      )
    for (const row of this.#head) output.printRow(row)
    this.#printedHead = head
  }

  /** @type {(line: number, fields: object) => void} */
  #printJson(line, fields) {
    const file = (this.flags.file ?? []).length > 1 ? `"file":${JSON.stringify(this.#file.name)},` : ''
    this.output.add(`${escapeControls(`{${file}"line":${line},${JSON.stringify(fields).slice(1)}`)}\n`)
  }
}

module.exports = { Report }
