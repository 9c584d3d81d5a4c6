'use strict'

// A clue is a pattern that occurs in every match and is quick to search for, because it starts with a rare character
// and only then looks around. A false clue costs a search far more than a character does, so each is nearly exact.
//
// A search takes the last character that a clue consumes as its place, which saves making an array for each.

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
 * @property {string} domain For the matches that a `DomainReader` can rule out.
 * @property {string} other For all the rest.
 */

const LOCALHOST = `localhost(?<=${AT_LABEL_START}localhost)${AT_LABEL_END}`
const FIRST_DOT_OF_IPV4 = String.raw`\.(?=${OCTET}\.${OCTET}\.${OCTET}${AT_LABEL_END})(?<=${AT_LABEL_START}${OCTET}\.)`
const FIRST_COLON_OF_IPV6 = `:(?=(?:${GROUP}:){0,6}:|(?:${GROUP}:){5})(?<=(?=${IPV6}${AT_LABEL_END})${AT_LABEL_START}${HEX}{0,4}:)`

/**
 * These end inside a host: at the dot of `.com`, the `t` of `localhost`, or the first dot or colon of an IP address.
 * @type {(options: Options, tld: string) => Clues}
 */
const hostClues = ({ localhost, ipv4, ipv6 }, tld) => ({
  domain: String.raw`\.(?<=[${ANY}]\.)(?=${tld})`,
  other:
    [localhost && LOCALHOST, ipv4 && FIRST_DOT_OF_IPV4, ipv6 && FIRST_COLON_OF_IPV6].filter(Boolean).join('|') || '(?!)'
})

/**
 * These are a `//` or `www.` with a host after it. Under `strict` any word is a TLD, so `.com` would be a poor clue.
 * @type {(options: Options, tld: string) => Clues}
 */
function prefixClues(options, tld) {
  const host = hostPattern(options, tld)
  const www = String.raw`www\.(?<=${WWW})`
  const others = [String.raw`\/\/(?=${host})`, `${www}(?=${addressPattern(options)})`]
  const firstInWord = String.raw`(?:\/\/|${www})(?<!(?:\/\/|${WWW})\S*?(?:\/\/|www\.))`
  if (options.auth) others.push(String.raw`${firstInWord}(?=\S+@${host})`)
  // This gives up at another `www.`, which is then the clue, so that `（www.1（www.1` is not read again for each.
  const labels = `${FIRST_LABEL}(?:(?<!${WWW})${LATER_LABEL}){0,${MAX_LABELS - 1}}?`
  return { domain: `${www}(?=${labels}${tld})`, other: others.join('|') }
}

/** @type {(options: Options, tld: string) => Clues} */
const cluePatterns = (options, tld) => (options.strict ? prefixClues : hostClues)(options, tld)

module.exports = { cluePatterns }
