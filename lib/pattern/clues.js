'use strict'

// A clue is a small piece of a URL, such as the dot of `.com`. Every match holds one, so a search looks for clues first
// and tries the whole pattern only near them.
//
// A clue is quick to find, because its pattern starts with a rare character and only then looks ahead and behind. Those
// checks are nearly exact, since following a clue that leads to no URL costs far more than reading a character.
//
// The position of a clue is that of the last character that it consumes. A search can get that from `test` and
// `lastIndex`, whereas `exec` would make an array for each clue.

const { GROUP, HEX, IPV6, OCTET } = require('./addresses')
const {
  ANY,
  AT_LABEL_END,
  AT_LABEL_START,
  FIRST_LABEL,
  LATER_LABEL,
  MAX_LABELS,
  addressPattern,
  hostPattern
} = require('./host')
const { WWW } = require('./url')

/** @import { Options } from '../../entries/url-regex-safe' */

/**
 * @typedef {object} Clues
 * @property {string} domain The clue to the matches that a `DomainReader` can rule out, such as `www.example.com`.
 * @property {string} other The clues to all other matches, such as `www.localhost`.
 */

/** Matches nowhere. */
const NEVER = '(?!)'

const LOCALHOST = `localhost(?<=${AT_LABEL_START}localhost)${AT_LABEL_END}`
const FIRST_DOT_OF_IPV4 = String.raw`\.(?=${OCTET}\.${OCTET}\.${OCTET}${AT_LABEL_END})(?<=${AT_LABEL_START}${OCTET}\.)`

/** A quick test after a colon: a `::` or five more groups must follow. It rules out a time such as `12:30:45`. */
const MAY_BE_IPV6 = `(?=(?:${GROUP}:){0,6}:|(?:${GROUP}:){5})`
const FIRST_COLON_OF_IPV6 = `:${MAY_BE_IPV6}(?<=(?=${IPV6}${AT_LABEL_END})${AT_LABEL_START}${HEX}{0,4}:)`

/**
 * The clues without `strict`. Each ends inside a host: at the dot of `.com`, the `t` of `localhost`, or the first dot
 * or colon of an IP address.
 * @type {(options: Options, tld: string) => Clues}
 */
function hostClues({ localhost, ipv4, ipv6 }, tld) {
  const others = [localhost && LOCALHOST, ipv4 && FIRST_DOT_OF_IPV4, ipv6 && FIRST_COLON_OF_IPV6].filter(Boolean)
  return {
    domain: String.raw`\.(?<=[${ANY}]\.)(?=${tld})`,
    other: others.length === 0 ? NEVER : others.join('|')
  }
}

/**
 * The clues under `strict`. Each is a `//` or `www.` with a host after it. Under `strict` any word is a TLD, so a dot
 * before a TLD would be a poor clue.
 * @type {(options: Options, tld: string) => Clues}
 */
function prefixClues(options, tld) {
  const host = hostPattern(options, tld)
  const www = String.raw`www\.(?<=${WWW})`
  const others = [String.raw`\/\/(?=${host})`, `${www}(?=${addressPattern(options)})`]
  // Credentials can follow only the first `//` or `www.` of a word. See `credentialsPrefix` in url.js.
  const firstInWord = String.raw`(?:\/\/|${www})(?<!(?:\/\/|${WWW})\S*?(?:\/\/|www\.))`
  if (options.auth) others.push(String.raw`${firstInWord}(?=\S+@${host})`)
  // Reading the labels stops at the next `www.`, which can be a clue itself. Otherwise a text such as `（www.1（www.1…`
  // would be read again from each `www.` in it.
  const labels = `${FIRST_LABEL}(?:(?<!${WWW})${LATER_LABEL}){0,${MAX_LABELS - 1}}?`
  return { domain: `${www}(?=${labels}${tld})`, other: others.join('|') }
}

/** @type {(options: Options, tld: string) => Clues} */
const cluePatterns = (options, tld) => (options.strict ? prefixClues(options, tld) : hostClues(options, tld))

module.exports = { cluePatterns }
