'use strict'

// Repairs the common slips in a typed URL, as the core's `policy/suggest.rs` does.

const { commonTlds, keyboard } = require('../../npm/form-data')
const { faultOfName, isTld } = require('../portable/name-rule')
const { MAX_LENGTH } = require('../text')
const { NOT_ASCII, parseHost } = require('./host')
const { judge } = require('./judge')
const { SPACE, schemeOf, splitAuthority, startsWithHost, trim } = require('./typed')

/** @import { Rules } from './options' */

/** Something like `https://`: a word, then punctuation that holds a slash or a colon. */
const NEAR_SCHEME = /^([a-z\d]{3,6})[; ]*[/\\:][/\\:; ]*/i
/** The core's `MOST_BYTES_READ_WHOLE`. A longer host is no slip. */
const MAX_HOST_LENGTH = 1024

/**
 * Whether at most one letter was added, left out, swapped with the next, or replaced by one that `isConfused` with it.
 * @type {(typed: string, meant: string, isConfused: (a: string, b: string) => boolean) => boolean}
 */
function isWithinOneSlip(typed, meant, isConfused) {
  let same = 0
  while (same < typed.length && typed[same] === meant[same]) same++
  const [a, b] = [typed.slice(same), meant.slice(same)]
  const isAddedOrLeftOut = a.slice(1) === b || a === b.slice(1)
  const isSwapped = a[1] + a[0] + a.slice(2) === b
  return isAddedOrLeftOut || isSwapped || (a.slice(1) === b.slice(1) && isConfused(a[0], b[0]))
}

/** @type {(a: string, b: string) => boolean} */
const areNeighbouringKeys = (a, b) => keyboard.includes(a + b) || keyboard.includes(b + a)

/**
 * Gives `com` for `con`, in any case. Gives the label itself unless just one common TLD is near.
 * @type {(label: string) => string}
 */
function tldMeantBy(label) {
  const typed = label.toLowerCase()
  if (NOT_ASCII.test(label) || isTld(typed)) return label
  const near = commonTlds.filter(tld => isWithinOneSlip(typed, tld, areNeighbouringKeys))
  return near.length === 1 ? near[0] : label
}

/** @type {(word: string) => string | undefined} */
function schemeMeantBy(word) {
  const typed = word.toLowerCase()
  const likelierFirst = typed.includes('s') ? ['https', 'http'] : ['http', 'https']
  return likelierFirst.find(scheme => isWithinOneSlip(typed, scheme, () => true))
}

/**
 * The scheme that was meant, and the text from the host on.
 * @type {(text: string, rules: Rules) => [scheme: string, rest: string] | undefined}
 */
function repairScheme(text, { onlyScheme, defaultScheme }) {
  let scheme
  let rest = text
  // In `http://https://example.com`, the first was in the field and the second came with the pasted URL.
  for (;;) {
    const [near = '', word = ''] = NEAR_SCHEME.exec(rest) ?? []
    const meant = schemeMeantBy(word)
    if (!meant) break
    scheme = meant
    rest = rest.slice(near.length)
  }
  if (scheme) return [scheme === 'http' ? (onlyScheme ?? scheme) : scheme, rest]
  rest = text.replace(/^:/, '')
  if (schemeOf(text) || !startsWithHost(rest)) return undefined
  return [onlyScheme ?? defaultScheme, rest.replace(/^[/\\]+/, '')]
}

/**
 * True for `a.com,b.com`, whose comma is not a mistyped dot.
 * @type {(written: string) => boolean}
 */
function isListOfHosts(written) {
  const [first, second] = written.split(',').filter(part => part.includes('.'))
  if (second === undefined) return false
  const host = parseHost(first)
  return typeof host !== 'string' && (host.kind !== 'domain' || !faultOfName(host.hostname))
}

/**
 * `example,con.` becomes `example.com`.
 * @type {(written: string) => string}
 */
function repairHost(written) {
  const labels = written.split(/[.,]/).filter(label => label !== '')
  return labels.map((label, index) => (index > 0 && index === labels.length - 1 ? tldMeantBy(label) : label)).join('.')
}

/**
 * The `href` of the one likely repair of refused text, if there is one and it passes.
 * @type {(text: string, rules: Rules) => string | undefined}
 */
function suggest(text, rules) {
  const [scheme, rest] = repairScheme(trim(text), rules) ?? []
  // `a.com/b c.com` is two words, and would become one URL.
  if (rest === undefined || SPACE.test(rest)) return undefined
  const { userinfo, host } = splitAuthority(rest)
  // `me@example.com` is an e-mail address. And a suggestion is shown to the user, so it must not hold a password.
  if (userinfo !== undefined || host.length > MAX_HOST_LENGTH || isListOfHosts(host)) return undefined
  const repaired = judge(`${scheme}://${repairHost(host)}${rest.slice(host.length)}`, rules)
  // The `href` is what the user will submit next, and escapes may have made it too long.
  return typeof repaired !== 'string' && repaired.href.length <= MAX_LENGTH ? repaired.href : undefined
}

module.exports = { suggest }
