'use strict'

const { cluePatterns } = require('./clues')
const { addressPattern, hostPattern, noStartPattern, tldPattern, upToTldPattern } = require('./host')
const { SLASHES, WWW, credentialsPrefix, plainPrefix, suffix } = require('./url')

/**
 * The parts of the unanchored pattern, which a search runs one by one. All but the clues are sticky.
 * @typedef {object} PatternParts
 * @property {boolean} isStrict
 * @property {RegExp} clue Occurs in every match.
 * @property {RegExp} otherClue The same, for text in which a `DomainReader` has found that no domain starts.
 * @property {RegExp} url A URL with no credentials.
 * @property {RegExp} addressUrl The same, with a host that is not a domain.
 * @property {RegExp} noStart Part of a name in which no domain may start.
 * @property {RegExp} upToTld The rest of a domain, up to the next dot that has a TLD after it.
 * @property {RegExp} [credentialsUrl] Under `auth`, a URL with credentials.
 * @property {RegExp} [upToPrefix] Under `auth` and `strict`, a word up to where its credentials could start.
 */

/** @type {(source: string) => RegExp} */
const sticky = source => new RegExp(source, 'iy')

/** @type {(options: import('../../entries/url-regex-safe').Options) => PatternParts} */
function urlParts(options) {
  const { auth, strict } = options
  const tld = tldPattern(options)
  const clues = cluePatterns(options, tld)
  const fromHost = hostPattern(options, tld) + suffix(options)
  // Most texts need none of these, and with `tlds` the parts are made anew for every expression.
  /** @type {Partial<PatternParts>} */
  const made = {}
  return {
    isStrict: Boolean(strict),
    clue: new RegExp(`${clues.domain}|${clues.other}`, 'gi'),
    url: sticky(plainPrefix(options) + fromHost),
    get otherClue() {
      return (made.otherClue ??= new RegExp(clues.other, 'gi'))
    },
    get addressUrl() {
      return (made.addressUrl ??= sticky(plainPrefix(options) + addressPattern(options) + suffix(options)))
    },
    get noStart() {
      return (made.noStart ??= sticky(noStartPattern(options)))
    },
    get upToTld() {
      return (made.upToTld ??= sticky(upToTldPattern(tld)))
    },
    credentialsUrl: auth ? sticky(credentialsPrefix(options, false) + fromHost) : undefined,
    upToPrefix: auth && strict ? sticky(String.raw`\S*?(?=${SLASHES}|${WWW})`) : undefined
  }
}

module.exports = { urlParts }
