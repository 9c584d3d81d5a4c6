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
/**
 * Under --json, these troubles are printed as the result of a refused URL, with this code.
 * @type {Partial<Record<Trouble, import('../../index').Code>>}
 */
const CODES = { NotDecoded: 'EMPTY', TooLong: 'TOO_LONG' }

class Report {
  /** @type {Totals} */
  totals = { accepted: 0, refused: 0, links: 0, batched: 0 }
  /** The warning about escapes is given once, however many files there are. */
  hasToldOfEscapes = false
  #seen = new Seen()
  #file = { name: '-', encoding: 'utf-8', hasMark: false, headRows: 0 }
  /**
   * The titles and header of the current file.
   * @type {Buffer[]}
   */
  #head = []
  /**
   * The titles and header that were printed last. A table that has the same ones does not print them again.
   * @type {Buffer | undefined}
   */
  #printedHead

  /**
   * @param {import('./flags').Flags} flags
   * @param {import('./output').Output} output
   * @param {boolean} hasArguments Whether the URLs are arguments, in which case each refused one gets a message.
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

  /**
   * Writes out a batch. Any part of `printed` that belongs to no record is written as it is.
   * @type {(batch: Batch, printed: Buffer) => void}
   */
  add({ records, totals }, printed) {
    this.totals = totals
    let done = 0
    for (const record of records) {
      if (done < record.start) this.output.addBytes(printed.subarray(done, record.start))
      done = record.end
      if ('trouble' in record) this.#tell(record)
      else if ('isHead' in record) this.#addHeadRow(printed.subarray(record.start, record.end))
      else this.#addJudged(record, printed)
    }
    this.output.addBytes(printed.subarray(done))
  }

  /** @type {(line: number, message: string) => string} */
  atLine(line, message) {
    const file = this.#file.name === '-' ? '' : `${this.#file.name}: `
    return `${file}line ${line}: ${message}`
  }

  printTotals() {
    const { flags } = this
    const { accepted, refused, links } = this.totals
    const unique = flags.unique ? this.#seen.size : undefined
    const totals = flags.find ? { links: unique ?? links } : { accepted, refused, unique }
    if (flags.json) {
      this.output.add(`${JSON.stringify(totals)}\n`)
      return
    }
    const phrases = Object.entries(totals)
      .filter(([, total]) => total !== undefined)
      .map(([name, total]) => `${total} ${name}`)
    this.output.add(`${phrases.join(', ')}\n`)
  }

  /** @param {Buffer} row A title or the header. They are printed together when the last has come. */
  #addHeadRow(row) {
    this.#head.push(Buffer.from(row))
    if (this.#head.length === this.#file.headRows) this.#printHead()
  }

  /** @type {(record: Judged, printed: Buffer) => void} */
  #addJudged(record, printed) {
    const { flags, output } = this
    const { isAccepted, isShown, identity, result } = record
    let isRepeat = false
    if (flags.unique && isShown) {
      const compared = isAccepted && this.siteOf ? this.siteOf(identity) : identity
      const isNew = this.#seen.add(compared)
      isRepeat = !isNew
    }
    if (!isRepeat && !flags.count) this.#printJudged(record, printed)

    const isRefusedArgument = this.hasArguments && 'ok' in result && !result.ok
    if (isRefusedArgument) {
      const suggestion = result.suggestion === undefined ? '' : ` Did you mean ${redactUrl(result.suggestion)}?`
      const imitation = result.imitates === undefined ? '' : ` It imitates ${result.imitates}.`
      output.warn(`${redactUrl(result.input)}: ${result.code}: ${result.message}${suggestion}${imitation}`)
    }
  }

  /** @type {(record: Judged, printed: Buffer) => void} */
  #printJudged({ line, start, end, isAccepted, isShown, formStart, formEnd, result }, printed) {
    const { flags, output } = this
    const siteOf = isAccepted ? this.siteOf : undefined
    if (flags.json) {
      /** @type {object} */
      let fields = result
      if (siteOf) {
        // The core gives the host for --site too, but it is printed only under --host.
        const host = flags.host ? result.host : undefined
        fields = { ...result, host, site: siteOf(String(result.host)) }
      }
      // Besides what the flags select, --json explains each refusal. Under --invert, the refused are what they select.
      const explainsRefusal = !isAccepted && !flags.invert
      if (isShown || explainsRefusal) this.#printJson(line, fields)
      return
    }
    if (!isShown) return
    if (siteOf) {
      // The core has printed the host. Put the site in its place.
      const site = Buffer.from(siteOf(printed.toString('utf8', formStart, formEnd)))
      output.printRow(Buffer.concat([printed.subarray(start, formStart), site, printed.subarray(formEnd, end)]))
    } else {
      output.printRow(printed.subarray(start, end))
    }
  }

  /** @param {Troubled} record */
  #tell({ line, trouble, offset }) {
    const { flags } = this
    const failure = FAILURES[trouble]
    if (failure) throw new Failure(this.atLine(line, failure))
    if (trouble.endsWith('Escape')) this.hasToldOfEscapes = true
    const notDecoded = `The line is not ${this.#file.encoding.toUpperCase()}. See --encoding.`
    /** @type {Record<string, string>} */
    const messages = {
      NotDecoded: notDecoded,
      TooLong: refuse('TOO_LONG').message,
      HasBreak: 'Refused, as is every line with a tab inside. For a table, use --column.',
      Formula: 'Refused, as a spreadsheet would take its host for a formula. See --only-cell.',
      GuessedHost: `${notDecoded} A link with such a byte was left out.`,
      GuessedTail: `${notDecoded} A link with such a byte was read as Windows-1252.`,
      HtmlEscape:
        'A link has &amp;, which is not decoded. If the text is HTML, use --escapes html; if not, --escapes none.',
      JsonEscape:
        'A link has \\/ or \\u0026, which is not decoded. ' +
        'If the text is JSON, use --escapes json; if not, --escapes none.',
      MailEscape:
        'A link has =3D, as quoted-printable mail does. ' +
        'Decode that with a MIME parser first, or else use --escapes none.',
      CutWord: `A word is too long to search whole. A link at character ${offset} would be missed.`
    }
    const message = messages[trouble]
    const code = CODES[trouble]
    const printsResults = flags.json && !flags.count && !flags.find
    if (code && printsResults) this.#printJson(line, { input: null, ok: false, code, message })
    else this.output.warn(this.atLine(line, message))
  }

  #printHead() {
    const { flags, output } = this
    if (!this.settings.prints || flags.find || flags['only-cell']) return
    // Without its byte order mark, Excel would open the result in the wrong encoding.
    if (this.#printedHead === undefined && this.#file.hasMark && !output.isTerminal) output.add('\ufeff')
    const head = Buffer.concat(this.#head)
    if (this.#printedHead?.equals(head)) return
    if (this.#printedHead) {
      output.warn(
        `${this.#file.name}: its header differs from the last file's, so the output is not one table. See --only-cell.`
      )
    }
    for (const row of this.#head) output.printRow(row)
    this.#printedHead = head
  }

  /** @type {(line: number, fields: object) => void} */
  #printJson(line, fields) {
    const hasSeveralFiles = (this.flags.file ?? []).length > 1
    const file = hasSeveralFiles ? `"file":${JSON.stringify(this.#file.name)},` : ''
    const afterOpeningBrace = JSON.stringify(fields).slice(1)
    const json = `{${file}"line":${line},${afterOpeningBrace}`
    this.output.add(`${escapeControls(json)}\n`)
  }
}

module.exports = { Report }
