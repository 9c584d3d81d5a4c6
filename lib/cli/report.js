'use strict'

const { check, refuse } = require('../check')
const { byteFunction, textFunction } = require('../core')
const { find } = require('../find')
const { MAX_LENGTH } = require('../text')
const { lineEnd, nextLine } = require('./blocks')
const { escapeControls } = require('./output')

/** @import { CheckResult, Refused } from '../../index' */

/** `Keep` of `src/lines.rs`. */
const KEEP = { nothing: 0, accepted: 1, refused: 2, hrefs: 3 }

const filterLines = byteFunction('filterLines')
const hideCredentials = textFunction('hideCredentials')

const TOO_LONG = refuse('TOO_LONG')
const NOT_UTF8 = { ...refuse('EMPTY'), message: 'The line is not UTF-8.' }
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

/** Judges the input, counts it, and prints what the flags ask for. */
class Report {
  accepted = 0
  refused = 0
  links = 0
  /** The number of the line being read, and how much of it came in earlier pieces. */
  #line = 1
  #column = 0
  #file = ''
  #kept = Buffer.allocUnsafeSlow(256 * 1024)

  /**
   * @param {import('./flags').Flags} flags
   * @param {import('../compiled-policy').CompiledPolicy} policy
   * @param {Pick<import('./output').Output, 'isTerminal' | 'print' | 'addBytes' | 'warn'>} output
   */
  constructor(flags, policy, output) {
    this.flags = flags
    this.policy = policy
    this.output = output
  }

  /** @param {string} text */
  addArgument(text) {
    const result = this.#addText(text)
    if (result?.ok === false) {
      const hint = result.suggestion === undefined ? '' : ` Did you mean ${result.suggestion}?`
      // Standard error often goes to a log, which should hold no password.
      const shown = hideCredentials(text) ?? text
      this.output.warn(`${shown}: ${result.code}: ${result.message}${hint}`)
    }
    this.#endLine()
  }

  /** @param {string} file */
  startFile(file) {
    this.#file = file
    this.#line = 1
    this.#column = 0
  }

  /** @param {import('./blocks').Block} block */
  addBlock(block) {
    if (block.kind === 'piece') return this.#addBytes(block.bytes)
    if (block.kind === 'too long') {
      this.#addUnreadable(TOO_LONG)
      return this.#endLine()
    }
    const { bytes } = block
    const isPlain = !this.flags.json && !this.flags.find && (this.flags.count || !this.output.isTerminal)
    for (let start = 0; start < bytes.length; ) {
      if (isPlain) start += this.#filter(bytes.subarray(start))
      if (start === bytes.length) break
      const end = lineEnd(bytes, start)
      this.#addBytes(bytes.subarray(start, end))
      this.#endLine()
      start = nextLine(bytes, end)
    }
  }

  printTotals() {
    const { accepted, refused, links, flags } = this
    const totals = flags.find ? { links } : { accepted, refused }
    const phrases = Object.entries(totals).map(([name, total]) => `${total} ${name}`)
    this.output.print(flags.json ? JSON.stringify(totals) : phrases.join(', '))
  }

  /** @type {(bytes: Buffer) => number} The fast path. Gives how many bytes it dealt with. */
  #filter(bytes) {
    const { count, invert, normalize } = this.flags
    const keep = KEEP[count ? 'nothing' : invert ? 'refused' : normalize ? 'hrefs' : 'accepted']
    const { read, written, lines, accepted, refused } = filterLines(bytes, this.policy.handle, this.#kept, [keep])
    this.#line += lines
    this.accepted += accepted
    this.refused += refused
    this.output.addBytes(this.#kept.subarray(0, written))
    return read
  }

  /** @param {Buffer} bytes */
  #addBytes(bytes) {
    let text
    try {
      text = utf8.decode(bytes)
    } catch {
      return this.#addUnreadable(NOT_UTF8)
    }
    if (this.flags.find) this.#addText(text)
    else if (text.length > MAX_LENGTH) this.#addUnreadable(TOO_LONG)
    else if (text.trim() !== '') this.#addText(text.trim())
  }

  /** @type {(text: string) => CheckResult | void} */
  #addText(text) {
    if (this.flags.find) return this.#addLinks(text)
    const result = check(text, this.policy)
    this[result.ok ? 'accepted' : 'refused']++
    const { invert, json, normalize } = this.flags
    if (invert ? !result.ok : result.ok || json) {
      this.#print(result.ok && normalize ? result.href : text, { input: text, ...result })
    }
    return result
  }

  /** @param {string} text */
  #addLinks(text) {
    for (const link of find(text, this.policy)) {
      this.links++
      const place = { start: this.#column + link.start, end: this.#column + link.end }
      this.#print(this.flags.normalize ? link.href : link.text, { ...link, ...place })
    }
    this.#column += text.length
  }

  /** @param {Refused} refusal */
  #addUnreadable(refusal) {
    this.refused++
    if (this.flags.json && !this.flags.find && !this.flags.count) this.#print('', { input: null, ...refusal })
    else this.output.warn(`${this.#file === '-' ? '' : `${this.#file}: `}line ${this.#line}: ${refusal.message}`)
  }

  /** @type {(text: string, fields: object) => void} */
  #print(text, fields) {
    const { count, json, file = [] } = this.flags
    if (count) return
    const place = { file: file.length > 1 ? this.#file : undefined, line: this.#line }
    this.output.print(json ? escapeControls(JSON.stringify({ ...place, ...fields })) : text)
  }

  #endLine() {
    this.#line++
    this.#column = 0
  }
}

module.exports = { Report }
