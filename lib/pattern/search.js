'use strict'

// Finds the matches of the URL pattern without trying it at every position:
//
// 1. Search for a clue, such as `.com`.
// 2. Go back to the start of its run, the stretch of characters that a domain may hold, and try the pattern there and
//    at a scheme just before. Nearly every real URL is found here.
// 3. Otherwise try the positions inside the run, but only where an address or a domain may start.
//
// Every match comes from the pattern's own parts, so this file decides only where they are not worth trying.
//
// Here an address is any host that is not a domain, so `localhost` is one. A word is a stretch without white space, and
// a parameter named `clue` is the position of a clue's last character.

const {
  AT_SIGN,
  COLON,
  OPEN_BRACKET,
  SLASH,
  isAlphanumeric,
  isAsciiLetter,
  isInDomain,
  isJoiner,
  isSpace
} = require('./characters')
const { DomainReader } = require('./domain-reader')
const { runStart, schemeStart, wordStart } = require('./go-back')
const { MAX_LABEL_LENGTH } = require('./host')

/** @import { CodeTest } from './characters' */
/** @import { PatternParts } from './parts' */
/** @typedef {RegExpExecArray | null} Match */

const WWW_LENGTH = 'www.'.length
/** How far before its clue an address can start. The furthest is `www.localhost`, whose clue is at the final `t`. */
const ADDRESS_REACH = 'www.localhos'.length
/** How much text the clue of an address may need to see, counted from the start of the address, with room to spare. */
const CLUE_REACH = 128

/** @type {CodeTest} */
const isW = code => (code | 0x20) === 0x77

/** @type {(text: string, index: number) => boolean} */
const isWwwAt = (text, index) =>
  isW(text.charCodeAt(index)) &&
  isW(text.charCodeAt(index + 1)) &&
  isW(text.charCodeAt(index + 2)) &&
  text[index + 3] === '.'

/** The matches in one text, from left to right. */
class Search {
  #parts
  /** No match may start before this. */
  #from = 0
  /** Everything before this has been tried. */
  #done = 0
  /** A position in the last word that was tried for credentials, or -1 if none has been. */
  #triedWord = -1
  /** @type {DomainReader | undefined} */
  #domains

  /**
   * @param {PatternParts} parts
   * @param {string} text
   */
  constructor(parts, text) {
    this.#parts = parts
    this.text = text
  }

  /**
   * Whether a new search from `index` would have to read again what this one has read.
   * @param {number} index
   */
  isPast(index) {
    const isInTriedWord = this.#triedWord >= 0 && index < this.text.length && !isSpace(this.text.charCodeAt(index))
    return isInTriedWord || (this.#domains !== undefined && this.#domains.isPast(index))
  }

  /**
   * The first match that starts at or after `from`.
   * @param {number} from No less than the end of the last match.
   * @returns {Match}
   */
  next(from) {
    this.#from = from
    this.#done = from
    for (let clue = this.#nextClue(); clue >= 0; clue = this.#nextClue()) {
      const match = this.#matchNear(clue)
      // Under `auth`, a match with credentials wins: `a.com@b.com` is one URL, although `a.com` matches too.
      const withCredentials = this.#matchCredentials(match === null ? clue : match.index)
      if (withCredentials !== null) return withCredentials
      if (match !== null) return match
      // The second slash of `///` may start a clue too.
      this.#done = this.text.charCodeAt(clue) === SLASH ? clue : clue + 1
    }
    return null
  }

  /** The position of the next clue, or -1. */
  #nextClue() {
    const { clue } = this.#parts
    clue.lastIndex = this.#done
    // In a name that is too long, such as `co.co.co.…`, every dot would be a false clue. So where the `DomainReader`
    // has found that no domain starts, look only for the other clues.
    const skipTo = this.#domains === undefined ? 0 : this.#domains.noStartUntil - ADDRESS_REACH
    if (skipTo > this.#done) {
      const { otherClue } = this.#parts
      otherClue.lastIndex = this.#done
      const isFound = otherClue.test(this.text.slice(0, skipTo + CLUE_REACH))
      if (isFound && otherClue.lastIndex <= skipTo + ADDRESS_REACH) return otherClue.lastIndex - 1
      clue.lastIndex = skipTo
    }
    return clue.test(this.text) ? clue.lastIndex - 1 : -1
  }

  /**
   * Looks for the match that a clue belongs to.
   * @param {number} clue
   * @returns {Match}
   */
  #matchNear(clue) {
    const { text } = this
    const code = text.charCodeAt(clue)
    if (code === SLASH) return this.#matchPrefixed(clue + 1)
    const { isStrict, url } = this.#parts
    // The clue is the dot of `www.[::1]`. A domain cannot hold `[`, so the match can start only at this `www.`.
    if (isStrict && text.charCodeAt(clue + 1) === OPEN_BRACKET) {
      return this.#matchAt(this.#parts.addressUrl, clue + 1 - WWW_LENGTH)
    }
    let start = runStart(text, clue, this.#done)
    // The clue is the first colon of `[::1]` or `www.[::1]`. Its run stops at the `[`, so go back over the rest too.
    if (code === COLON && start > this.#done && text.charCodeAt(start - 1) === OPEN_BRACKET) {
      start--
      if (start - WWW_LENGTH >= this.#done && isWwwAt(text, start - WWW_LENGTH)) start -= WWW_LENGTH
    }
    // `start` is in the middle of a run, as after an earlier match in it. Trying the whole pattern at each such place
    // would read the rest of the run again, so let `#matchInside` pick the places.
    if (start > 0 && isInDomain(text.charCodeAt(start - 1))) return this.#matchInside(start, clue)
    const prefixed = this.#matchPrefixed(start)
    if (prefixed !== null) return prefixed
    // A try that fails reads the whole name. So when the run starts far before the clue, as in `a.a.a.….localhost`,
    // let `#matchInside` decide whether its start is worth a try.
    if (clue - start > MAX_LABEL_LENGTH) return this.#matchInside(start, clue)
    const mayStartUrl = isStrict ? isWwwAt(text, start) : !isJoiner(text.charCodeAt(start))
    if (!mayStartUrl) return this.#matchInside(start, clue)
    return this.#matchAt(url, start) ?? this.#matchInside(start + 1, clue)
  }

  /**
   * Tries a URL in which `//`, `scheme://` or credentials come just before the host.
   * @param {number} hostStart
   * @returns {Match}
   */
  #matchPrefixed(hostStart) {
    const { text } = this
    const { url } = this.#parts
    if (hostStart <= this.#from) return null
    if (text.charCodeAt(hostStart - 1) === AT_SIGN) return this.#matchCredentials(hostStart - 1)
    const slashes = hostStart - 2
    if (slashes < this.#from) return null
    if (text.charCodeAt(slashes) !== SLASH || text.charCodeAt(slashes + 1) !== SLASH) return null
    const colon = slashes - 1
    const hasColon = colon > 0 && text.charCodeAt(colon) === COLON
    const scheme = hasColon ? schemeStart(text, colon, this.#from) : colon
    // A match cannot start in the middle of a scheme: a search from the `ttp` of `http://a.com` finds `//a.com`.
    const hasScheme = scheme < colon && (scheme === 0 || !isAsciiLetter(text.charCodeAt(scheme - 1)))
    return this.#matchAt(url, hasScheme ? scheme : slashes)
  }

  /**
   * Tries each position from `start` up to and including `clue`, except those at which no URL can start.
   * @param {number} start
   * @param {number} clue
   * @returns {Match}
   */
  #matchInside(start, clue) {
    const { text } = this
    const { addressUrl, isStrict, url } = this.#parts
    this.#domains ??= new DomainReader(text, this.#parts)
    const domains = this.#domains
    for (let index = start; index <= clue; index++) {
      const code = text.charCodeAt(index)
      if (isAlphanumeric(code) && isAlphanumeric(text.charCodeAt(index - 1))) continue
      const isWww = isWwwAt(text, index)
      const mayStartUrl = isStrict ? isWww : !isJoiner(code)
      if (!mayStartUrl) continue
      // A domain may start right here, unless `strict` demands a prefix, or else after `www.`.
      let mayBeDomain = !isStrict && domains.mayStartAt(index)
      if (!mayBeDomain && isWww) mayBeDomain = domains.mayStartAt(index + WWW_LENGTH)
      // That leaves an address, which must start near its clue.
      if (!mayBeDomain && index < clue - ADDRESS_REACH) continue
      const match = this.#matchAt(mayBeDomain ? url : addressUrl, index)
      if (match !== null) return match
    }
    return null
  }

  /**
   * The match that starts with credentials in the word around `inWord`. Each word is tried once.
   * @param {number} inWord
   * @returns {Match}
   */
  #matchCredentials(inWord) {
    const { credentialsUrl, upToPrefix } = this.#parts
    if (credentialsUrl === undefined) return null
    const tried = this.#triedWord
    const word = wordStart(this.text, inWord, tried < 0 ? this.#from : tried)
    this.#triedWord = inWord
    // No white space lies between the last try and this one, so they are in the same word.
    if (word <= tried) return null
    const start = Math.max(word, this.#from)
    if (upToPrefix === undefined) return this.#matchAt(credentialsUrl, start)
    upToPrefix.lastIndex = start
    return upToPrefix.test(this.text) ? this.#matchAt(credentialsUrl, upToPrefix.lastIndex) : null
  }

  /**
   * @param {RegExp} sticky
   * @param {number} index
   */
  #matchAt(sticky, index) {
    sticky.lastIndex = index
    return sticky.exec(this.text)
  }
}

module.exports = { Search }
