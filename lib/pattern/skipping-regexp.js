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
  /**
   * Absent if the flags are not `gi`, and then nothing is skipped.
   * @type {PatternParts | undefined}
   */
  #parts
  /**
   * The search of the last `exec`, kept if it read beyond its match, which ended at `end`. The next `exec` goes on with
   * it instead of reading that text again. Otherwise, in `。localhost.` repeated, every match would read 126 labels.
   * The search remembers only positions in the text, and no matches.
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
    const hasUsualFlags = flags === undefined || flags === 'gi' || flags === 'ig'
    this.#parts = hasUsualFlags ? known : undefined
  }

  /** @param {string} input */
  exec(input) {
    if (this.#parts === undefined) return super.exec(input)
    const text = `${input}`
    // A caller may set `lastIndex` to anything. As in a plain RegExp, NaN and negative numbers count as 0.
    const from = Math.max(0, Math.trunc(+this.lastIndex) || 0)
    const paused = this.#paused
    const canResume = paused !== undefined && paused.end <= from && paused.search.text === text
    const search = canResume ? paused.search : new Search(this.#parts, text)
    const match = from < text.length ? search.next(from) : null
    const end = match === null ? 0 : endOf(match)
    const hasReadAhead = match !== null && search.isPast(end)
    this.#paused = hasReadAhead ? { search, end } : undefined
    this.lastIndex = end
    return match
  }

  /**
   * The parts, if `match` and `replace` may run a search themselves. The inherited methods would give the same results
   * through `exec`, but V8 runs them slowly on any subclass. A caller who has replaced `exec` expects it to be called,
   * so then this is `undefined`.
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
    let end = 0
    // `>>> 0` converts the limit as `split` does, so the default of -1 becomes 2 ** 32 - 1.
    while (pieces.length < limit >>> 0) {
      const match = search.next(end)
      pieces.push(text.slice(end, match?.index))
      if (match === null) break
      end = endOf(match)
    }
    return pieces
  }

  /**
   * This deprecated method gives an expression another pattern. The parts would not fit that, so they are dropped.
   * @param {[pattern: string, flags?: string]} args
   */
  compile(...args) {
    super.compile(...args)
    this.#parts = undefined
    this.#paused = undefined
    return this
  }
}

module.exports = { SkippingRegExp }
