'use strict'

/**
 * Gives the same matches as a plain RegExp of its source, several times faster. It searches first for a clue, a cheap
 * pattern such as `\.com`, and runs the full pattern only from the start of the word in which it finds one.
 *
 * Every match must contain a clue. No match may be empty, capture a group, or contain a space or a line feed.
 */
class SkippingRegExp extends RegExp {
  /** @type {RegExp | undefined} */
  #clue

  /**
   * `matchAll` and others copy an expression by calling this without `clue`, so a copy takes the original's.
   * @param {string | RegExp} pattern
   * @param {string} [flags]
   * @param {RegExp} [clue] Must have the `g` flag.
   */
  constructor(pattern, flags, clue) {
    super(pattern, flags)
    const known = clue ?? (pattern instanceof SkippingRegExp ? pattern.#clue : undefined)
    this.#clue = flags === undefined || flags === 'gi' ? known : undefined
  }

  /** @param {string} input */
  exec(input) {
    const text = `${input}`
    const clue = this.#clue
    if (clue !== undefined) {
      const from = (clue.lastIndex = this.lastIndex)
      if (!clue.test(text)) {
        this.lastIndex = 0
        return null
      }
      let start = clue.lastIndex
      while (start > 0 && start > from && text[start - 1] !== ' ' && text[start - 1] !== '\n') start--
      if (start > from) this.lastIndex = start
    }
    return super.exec(text)
  }

  /**
   * The inherited method would call `exec` at every position.
   * @param {string} input
   * @param {number} [limit]
   */
  [Symbol.split](input, limit = -1) {
    const text = `${input}`
    const pieces = []
    let end = 0
    for (const match of text.matchAll(new SkippingRegExp(this, 'gi'))) {
      pieces.push(text.slice(end, match.index))
      end = match.index + match[0].length
    }
    return [...pieces, text.slice(end)].slice(0, limit >>> 0)
  }
}

module.exports = { SkippingRegExp }
