'use strict'

const { cluePatterns } = require('./clues')
const { addressPattern, hostPattern, noStartPattern, tldPattern, upToTldPattern } = require('./host')
const { SLASHES, WWW, credentialsPrefix, plainPrefix, suffix } = require('./url')

/**
 * The parts of the unanchored pattern, which a search runs one by one. All but the clues are sticky.
 * @typedef {object} PatternParts
 * @property {boolean} isStrict
 * @property {RegExp} clue Finds a piece that every match has, such as the dot of `.com`. See clues.js.
 * @property {RegExp} otherClue Finds the clues that still matter where a `DomainReader` says that no domain starts.
 * @property {RegExp} url A URL with no credentials.
 * @property {RegExp} addressUrl A URL with no credentials, whose host is `localhost` or an IP address.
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
  // The getters below compile their parts on first use. Most texts need none of them, and with the `tlds` option
  // nothing is cached, so every call of `urlRegexSafe` would pay for them.
  /** @type {Partial<PatternParts>} */
  const made = {}
  return {
    isStrict: Boolean(strict),
    clue: new RegExp(`${clues.domain}|${clues.other}`, 'gi'),
    url: sticky(plainPrefix(options) + fromHost),
    get otherClue() {
      made.otherClue ??= new RegExp(clues.other, 'gi')
      return made.otherClue
    },
    get addressUrl() {
      made.addressUrl ??= sticky(plainPrefix(options) + addressPattern(options) + suffix(options))
      return made.addressUrl
    },
    get noStart() {
      made.noStart ??= sticky(noStartPattern(options))
      return made.noStart
    },
    get upToTld() {
      made.upToTld ??= sticky(upToTldPattern(tld))
      return made.upToTld
    },
    credentialsUrl: auth ? sticky(credentialsPrefix(options, false) + fromHost) : undefined,
    upToPrefix: auth && strict ? sticky(String.raw`\S*?(?=${SLASHES}|${WWW})`) : undefined
  }
}

module.exports = { urlParts }
