'use strict'

const { toReplacer } = require('./replacer')
const { Search } = require('./search')

/** @import { PatternParts } from './parts' */

/** @type {(match: RegExpExecArray) => number} */
const endOf = match => match.index + match[0].length

/**
 * Gives the same matches as a plain RegExp of the URL pattern, but through a `Search`, which skips the positions where
 * none can start. It relies on the pattern having no capturing group and no empty match.
 */
class SkippingRegExp extends RegExp {
  /** @type {PatternParts | undefined} Absent if the flags are not `gi`, and then nothing is skipped. */
  #parts
  /**
   * A search that has read beyond its last match, which ended at `end`, so that the next `exec` need not read that
   * again: in `。localhost.` repeated, every match would cost 126 labels. It holds places in the text, and no matches.
   * @type {{ search: Search, end: number } | undefined}
   */
  #paused

  /**
   * `matchAll` and others copy an expression by calling this without `parts`, so a copy takes the original's.
   * @param {string | RegExp} pattern
   * @param {string} [flags]
   * @param {PatternParts} [parts]
   */
  constructor(pattern, flags, parts) {
    super(pattern, flags)
    const known = parts ?? (pattern instanceof SkippingRegExp ? pattern.#parts : undefined)
    this.#parts = flags === undefined || flags === 'gi' || flags === 'ig' ? known : undefined
  }

  /** @param {string} input */
  exec(input) {
    if (this.#parts === undefined) return super.exec(input)
    const text = `${input}`
    const from = Math.max(0, Math.trunc(+this.lastIndex) || 0)
    const paused = this.#paused
    const search =
      paused && paused.end <= from && paused.search.text === text ? paused.search : new Search(this.#parts, text)
    const match = from < text.length ? search.next(from) : null
    const end = match === null ? 0 : endOf(match)
    this.#paused = match !== null && search.isPast(end) ? { search, end } : undefined
    this.lastIndex = end
    return match
  }

  /**
   * The parts, unless a caller has replaced `exec` and so expects `match` and `replace` to call it.
   * Otherwise the inherited methods would give the same results, but V8 runs them slowly on any subclass.
   */
  get #directParts() {
    return this.exec === SkippingRegExp.prototype.exec ? this.#parts : undefined
  }

  /** @param {string} input */
  [Symbol.match](input) {
    const parts = this.#directParts
    if (parts === undefined) return super[Symbol.match](input)
    const search = new Search(parts, `${input}`)
    const found = []
    this.lastIndex = 0
    for (let match = search.next(0); match !== null; match = search.next(endOf(match))) found.push(match[0])
    return found.length > 0 ? /** @type {RegExpMatchArray} */ (found) : null
  }

  /**
   * @param {string} input
   * @param {any} replacement
   */
  [Symbol.replace](input, replacement) {
    const parts = this.#directParts
    if (parts === undefined) return super[Symbol.replace](input, replacement)
    const text = `${input}`
    const replacer = toReplacer(replacement)
    const search = new Search(parts, text)
    let result = ''
    let end = 0
    this.lastIndex = 0
    for (let match = search.next(0); match !== null; match = search.next(end)) {
      result += `${text.slice(end, match.index)}${replacer(match[0], match.index, text)}`
      end = endOf(match)
    }
    return result + text.slice(end)
  }

  /**
   * The inherited method would call `exec` at every position.
   * @param {string} input
   * @param {number} [limit]
   * @returns {string[]}
   */
  [Symbol.split](input, limit = -1) {
    if (this.#parts === undefined) return new RegExp(this)[Symbol.split](input, limit)
    const text = `${input}`
    const search = new Search(this.#parts, text)
    const pieces = []
    for (let end = 0; pieces.length < limit >>> 0;) {
      const match = search.next(end)
      pieces.push(text.slice(end, match?.index))
      if (match === null) break
      end = endOf(match)
    }
    return pieces
  }

  /**
   * The old way to give an expression another pattern, which the parts would not fit.
   * @param {[pattern: string, flags?: string]} args
   */
  compile(...args) {
    super.compile(...args)
    this.#parts = this.#paused = undefined
    return this
  }
}

module.exports = { SkippingRegExp }
