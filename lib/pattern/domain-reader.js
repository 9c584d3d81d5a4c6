'use strict'

const { DOT, HYPHEN, UNDERSCORE, isLabelEdge } = require('./characters')
const { LONG_NAME, MAX_LABELS, MAX_LABEL_LENGTH, MAX_NAME_LENGTH, MAX_READ_AHEAD, MAX_SPAN } = require('./host')

const longName = new RegExp(LONG_NAME, 'iy')

/**
 * The first place from which the labels before `tldDot` could form a domain, but not before `limit`.
 * @type {(text: string, tldDot: number, limit: number) => number}
 */
function firstLabelStart(text, tldDot, limit) {
  let end = tldDot
  for (let count = 1; end > limit && isLabelEdge(text.charCodeAt(end - 1)); count++) {
    const furthest = Math.max(limit, end - MAX_LABEL_LENGTH)
    let hasUnderscore = false
    let start = end
    for (; start > furthest && text.charCodeAt(start - 1) !== DOT; start--)
      hasUnderscore ||= text.charCodeAt(start - 1) === UNDERSCORE
    // `a_b` can only be a first label, and so can the `b` of `-b` or the end of a label that is too long.
    const mustBeFirst = hasUnderscore || text.charCodeAt(start) === HYPHEN || text.charCodeAt(start - 1) !== DOT
    if (mustBeFirst || count === MAX_LABELS) return start
    end = start - 1
  }
  return end + 1
}

/**
 * Tells where in a text a domain may start, by finding the next TLD and going back from it. The pattern would read up to
 * 126 labels from every `（` of `（a.（a.（a.` to learn that no TLD follows.
 *
 * It may say yes where the pattern then fails, but never no where the pattern would match.
 */
class DomainReader {
  #text
  #noStart
  #upToTld
  /** No domain starts from the place last asked about up to here. */
  #earliest = 0
  #noStartUntil = 0
  /** The latest dot found with a TLD after it. */
  #tldDot = 0
  /** Names that start before this have been measured. */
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

  /** From the place last asked about up to here no domain starts, whatever TLDs follow. */
  get noStartUntil() {
    return this.#noStartUntil
  }

  /**
   * Whether it has read beyond `index`, so that a search from there would gain by going on with it.
   * @param {number} index
   */
  isPast(index) {
    return Math.max(this.#earliest, this.#tldDot) > index
  }

  /** @param {number} from No less than in the last call. */
  mayStartAt(from) {
    if (from < this.#earliest || !isLabelEdge(this.#text.charCodeAt(from))) return false
    const next = from < this.#measured ? from : this.#skipLongName(from)
    const noStart = this.#noStart
    noStart.lastIndex = next
    this.#earliest = this.#noStartUntil = noStart.test(this.#text) ? noStart.lastIndex : next
    if (this.#earliest === from && this.#tldDot <= from) this.#readToTld(from)
    return this.#earliest <= from
  }

  /** @param {number} from */
  #readToTld(from) {
    this.#upToTld.lastIndex = from
    const stop = this.#upToTld.test(this.#text) ? this.#upToTld.lastIndex : from
    if (stop - from === MAX_READ_AHEAD) this.#earliest = stop - MAX_SPAN
    else if (this.#text.charCodeAt(stop) !== DOT) this.#earliest = stop + 1
    else this.#earliest = firstLabelStart(this.#text, (this.#tldDot = stop), from)
  }

  /**
   * The first place at which the name ahead may be short enough.
   * @param {number} from
   */
  #skipLongName(from) {
    longName.lastIndex = from
    if (!longName.test(this.#text)) return from
    const end = longName.lastIndex
    // A longer name may go on beyond what `longName` reads at once.
    if (end - from <= 2 * MAX_NAME_LENGTH) this.#measured = end
    return Math.max(from, end - MAX_NAME_LENGTH)
  }
}

module.exports = { DomainReader }
