'use strict'

// Judges one text at a time, counts, and prints what the flags ask for.

const { refuse } = require('../check')
const { MAX_LENGTH } = require('../text')
const { decodeUtf8 } = require('./encoding')
const { Forms } = require('./forms')
const { fileHint } = require('./hints')
const { decodeWithGuesses, findAsShown, guessedPart } = require('./links')
const { escapeControls } = require('./output')
const { redactIfPassword, redactUrl } = require('./redact')

/** @import { CheckResult, Refused } from '../../index' */

/** @typedef {{ shown: string } | undefined} Printed What to print for a URL, if its line or row is printed. */

const TOO_LONG = refuse('TOO_LONG')
/** The URL parser would drop it, and make `https://example.company` of `https://example.com<TAB>pany`. */
const HAS_BREAK = { ...refuse('NOT_STRICT'), message: 'There is a tab or a line break inside the URL.' }

class Report {
  accepted = 0
  refused = 0
  links = 0
  /** The number of the line being read. */
  line = 1
  #file = ''
  #encoding = 'utf-8'
  #hasHintedAtColumn = false
  #kept = Buffer.allocUnsafeSlow(256 * 1024)

  /**
   * @param {import('./flags').Flags} flags
   * @param {import('../compiled-policy').CompiledPolicy} policy
   * @param {import('./output').Output} output
   */
  constructor(flags, policy, output) {
    this.flags = flags
    this.policy = policy
    this.output = output
    this.forms = new Forms(flags, policy)
    /** Whether the core can print by itself, as nothing has to be escaped or put in JSON. */
    this.hasFastPath = !flags.json && !flags.find && Boolean(flags.count || !output.isTerminal) && this.forms.keep !== undefined
  }

  /** @type {(file: string, encoding: string) => void} */
  startFile(file, encoding) {
    this.#file = file
    this.#encoding = encoding
    this.line = 1
  }

  /** @param {string} text */
  addArgument(text) {
    if (this.flags.find) {
      const before = this.links
      this.#addLinks({ text })
      if (this.links === before) this.#hintAtFile(text)
    } else {
      const result = this.#judge(text)
      const printed = this.#print(text, result)
      if (printed) this.output.print(printed.shown)
      if (!result.ok) {
        const hint = result === HAS_BREAK ? ' For a table, use --column.' : ''
        const suggestion = result.suggestion === undefined ? '' : ` Did you mean ${redactUrl(result.suggestion)}?`
        this.output.warn(`${redactUrl(text)}: ${result.code}: ${result.message}${hint}${suggestion}`)
      }
      this.#hintAtFile(text, !result.ok)
    }
    this.line++
  }

  /**
   * Judges a line or a cell. JSON is printed here, and anything else is left to the caller.
   * @param {Buffer} bytes
   * @param {boolean} isCell An empty cell is refused, where a blank line is skipped.
   * @returns {Printed}
   */
  addUrl(bytes, isCell) {
    const text = decodeUtf8(bytes)
    if (text === undefined) return this.addUnreadable({ ...refuse('EMPTY'), message: this.#notDecoded() })
    if (text.length > MAX_LENGTH) return this.addUnreadable(TOO_LONG)
    const url = text.trim()
    if (url === '' && !isCell) return undefined
    // Under a base, an empty cell would pass as a link to the page itself.
    const result = url === '' ? this.#count(refuse('EMPTY')) : this.#judge(url)
    if (result === HAS_BREAK && !isCell && !this.#hasHintedAtColumn) {
      this.#hasHintedAtColumn = true
      this.warn('Refused, as is every line with a tab inside. For a table, use --column.')
    }
    return this.#print(url, result)
  }

  /** @type {(refusal?: Refused) => undefined} For a line that cannot be printed. */
  addUnreadable(refusal = TOO_LONG) {
    this.refused++
    if (this.flags.json && !this.flags.count) this.#printJson({ input: null, ...refusal })
    else this.warn(refusal.message)
  }

  /**
   * @param {Buffer} bytes A line, a piece of one, or a cell.
   * @param {Place} [place]
   * @returns {number} Its length as text.
   */
  addFreeText(bytes, place) {
    const decoded = decodeWithGuesses(bytes)
    this.#addLinks(decoded, place)
    return decoded.text.length
  }

  /**
   * Runs one of the core's fast paths, and prints and counts what that did.
   * @param {(out: Buffer, keep: number) => import('../core').Tally} filter
   * @returns {number} How many bytes it dealt with.
   */
  addFiltered(filter) {
    const tally = filter(this.#kept, Number(this.forms.keep))
    this.line += tally.lines
    this.accepted += tally.accepted
    this.refused += tally.refused
    this.output.addBytes(this.#kept.subarray(0, tally.written))
    return tally.read
  }

  /** @param {string} message */
  atLine(message) {
    return `${this.#file === '-' ? '' : `${this.#file}: `}line ${this.line}: ${message}`
  }

  /** @param {string} message */
  warn(message) {
    this.output.warn(this.atLine(message))
  }

  printTotals() {
    const { accepted, refused, links, flags } = this
    const totals = flags.find ? { links } : { accepted, refused }
    const phrases = Object.entries(totals).map(([name, total]) => `${total} ${name}`)
    this.output.print(flags.json ? JSON.stringify(totals) : phrases.join(', '))
  }

  /** @type {(text: string) => CheckResult} */
  #judge(text) {
    return this.#count(/[\t\n\r]/.test(text.trim()) ? HAS_BREAK : this.forms.check(text))
  }

  /** @type {(result: CheckResult) => CheckResult} */
  #count(result) {
    this[result.ok ? 'accepted' : 'refused']++
    return result
  }

  /** @type {(input: string, result: CheckResult) => Printed} */
  #print(input, result) {
    const { count, invert, json } = this.flags
    if (count || (invert ? result.ok : !result.ok && !json)) return undefined
    const { shown, fields } = result.ok ? this.forms.of(input) : { shown: input, fields: {} }
    if (json) return this.#printJson({ input, ...result, ...fields })
    if (shown !== false) return { shown }
    // Escapes have made it longer than a URL may be.
    this.accepted--
    return this.addUnreadable()
  }

  /**
   * @typedef {object} Place
   * @property {number} [offset] How much of the line came in earlier pieces.
   * @property {number} [column] The cell's number, from 1.
   * @property {boolean} [startsMidWord] Whether the line had to be cut there, so that a link that touches it is in doubt.
   * @property {boolean} [endsMidWord]
   */

  /** @type {(decoded: import('./links').Decoded, place?: Place) => void} */
  #addLinks(decoded, { offset = 0, column, startsMidWord, endsMidWord } = {}) {
    for (const link of findAsShown(decoded.text, this.policy)) {
      // Punctuation that the cut left at the end is not in the link, so allow for some.
      if ((startsMidWord && link.start < 8) || (endsMidWord && link.end > decoded.text.length - 8)) continue
      const guessed = guessedPart(link, decoded, this.policy)
      if (guessed) this.warn(`${this.#notDecoded()} A link with such a byte was ${guessed === 'host' ? 'left out' : 'read as Windows-1252'}.`)
      if (guessed === 'host') continue
      this.#addLink({ column, ...link, start: offset + link.start, end: offset + link.end })
    }
  }

  /** @param {{ text: string, href?: string, column?: number, start: number, end: number }} link */
  #addLink(link) {
    const { count, json, refused, unwrap } = this.flags
    const target = unwrap && link.href !== undefined ? this.forms.check(link.href) : undefined
    if (target?.ok === false && !refused) return
    this.links++
    if (count) return
    const { href, ...others } = target?.ok === false ? { ...link, href: undefined, code: target.code } : link
    const { shown, fields } = href !== undefined && this.forms.rewrites ? this.forms.of(href) : { shown: link.text, fields: {} }
    if (json) this.#printJson({ ...others, href, ...fields })
    else this.output.print(shown || link.text)
  }

  /** @type {(fields: object) => undefined} */
  #printJson(fields) {
    const file = (this.flags.file ?? []).length > 1 ? this.#file : undefined
    this.output.print(escapeControls(JSON.stringify({ file, line: this.line, ...fields })))
  }

  #notDecoded() {
    return `The line is not ${this.#encoding.toUpperCase()}. See --encoding.`
  }

  /** @type {(argument: string, isRefused?: boolean) => void} */
  #hintAtFile(argument, isRefused = true) {
    const hint = fileHint(argument, isRefused, '--file')
    if (hint) this.output.warn(redactIfPassword(hint))
  }
}

module.exports = { Report }
