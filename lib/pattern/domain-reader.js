'use strict'

const { DOT, HYPHEN, UNDERSCORE, isLabelEdge } = require('./characters')
const { LONG_NAME, MAX_LABELS, MAX_LABEL_LENGTH, MAX_NAME_LENGTH, MAX_READ_AHEAD, MAX_SPAN } = require('./host')

const longName = new RegExp(LONG_NAME, 'iy')

/**
 * Goes back from the dot before a TLD, a label at a time, and gives the first position at which its domain could start.
 * In `a.b_c.d.com` that is the `b`, since only a first label may hold an underscore. It goes no further than `limit`.
 * @type {(text: string, tldDot: number, limit: number) => number}
 */
function firstLabelStart(text, tldDot, limit) {
  let end = tldDot
  for (let count = 1; end > limit && isLabelEdge(text.charCodeAt(end - 1)); count++) {
    const furthest = Math.max(limit, end - MAX_LABEL_LENGTH)
    let hasUnderscore = false
    let start = end
    while (start > furthest && text.charCodeAt(start - 1) !== DOT) {
      if (text.charCodeAt(start - 1) === UNDERSCORE) hasUnderscore = true
      start--
    }
    // `a_b` can only be a first label, and so can the `b` of `-b` or the end of a label that is too long.
    const mustBeFirst = hasUnderscore || text.charCodeAt(start) === HYPHEN || text.charCodeAt(start - 1) !== DOT
    if (mustBeFirst || count === MAX_LABELS) return start
    end = start - 1
  }
  return end + 1
}

/**
 * Tells where in a text a domain may start, by finding the next TLD and going back from it. Without it, the pattern
 * would read up to 126 labels from every `（` of `（a.（a.（a.` to learn that no TLD follows.
 *
 * It may say yes where the pattern then fails, but never no where the pattern would match.
 */
class DomainReader {
  #text
  #noStart
  #upToTld
  /** No domain starts between the position last given to `mayStartAt` and this one. */
  #earliest = 0
  #noStartUntil = 0
  /** The latest dot found with a TLD after it. */
  #tldDot = 0
  /** The end of the last name that `#skipLongName` read in full. No position before it needs measuring again. */
  #measured = 0

  /**
   * @param {string} text
   * @param {import('./parts').PatternParts} parts
   */
  constructor(text, { noStart, upToTld }) {
    this.#text = text
    this.#noStart = noStart
    this.#upToTld = upToTld
  }

  /** No domain starts between the position last given to `mayStartAt` and this one, whatever TLDs follow. */
  get noStartUntil() {
    return this.#noStartUntil
  }

  /**
   * Whether this reader has read beyond `index`. If so, a search from `index` saves work by keeping the reader.
   * @param {number} index
   */
  isPast(index) {
    return Math.max(this.#earliest, this.#tldDot) > index
  }

  /**
   * Whether a domain may start at `from`.
   * @param {number} from No less than in the last call.
   */
  mayStartAt(from) {
    if (from < this.#earliest || !isLabelEdge(this.#text.charCodeAt(from))) return false
    const next = from < this.#measured ? from : this.#skipLongName(from)
    const noStart = this.#noStart
    noStart.lastIndex = next
    this.#noStartUntil = noStart.test(this.#text) ? noStart.lastIndex : next
    this.#earliest = this.#noStartUntil
    if (this.#earliest === from && this.#tldDot <= from) this.#readToTld(from)
    return this.#earliest <= from
  }

  /**
   * Reads from `from` to the next TLD, and sets `#earliest` to where a domain with that TLD could start.
   * @param {number} from
   */
  #readToTld(from) {
    this.#upToTld.lastIndex = from
    const stop = this.#upToTld.test(this.#text) ? this.#upToTld.lastIndex : from
    if (stop - from === MAX_READ_AHEAD) {
      // There is no TLD so far. One may come later, but its domain can start at most MAX_SPAN before it.
      this.#earliest = stop - MAX_SPAN
    } else if (this.#text.charCodeAt(stop) !== DOT) {
      // The name ended without a TLD.
      this.#earliest = stop + 1
    } else {
      this.#tldDot = stop
      this.#earliest = firstLabelStart(this.#text, stop, from)
    }
  }

  /**
   * Skips the start of a name that is over DNS's limit, as a domain can start only in its last 253 characters. It gives
   * `from` if the name is short enough.
   * @param {number} from
   */
  #skipLongName(from) {
    longName.lastIndex = from
    if (!longName.test(this.#text)) return from
    const end = longName.lastIndex
    // `longName` reads only so much at once. After a short match the name has ended, but after a long one it may go on.
    if (end - from <= 2 * MAX_NAME_LENGTH) this.#measured = end
    return Math.max(from, end - MAX_NAME_LENGTH)
  }
}

module.exports = { DomainReader }
