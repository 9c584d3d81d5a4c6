'use strict'

/** @type {(text: string) => string} */
const escape = text => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')

/**
 * A word's first character. It takes a whole code point, as half of a surrogate pair would not match with the `u` flag.
 * @type {(word: string) => string}
 */
const initialOf = ([initial = '']) => initial

/** @type {(words: string[]) => string} */
function groupPattern(words) {
  const initial = initialOf(words[0])
  // `com` and `COM` share a group, but without the `i` flag they share no letter.
  const shared = words.every(word => word.startsWith(initial)) ? initial : ''
  return `${escape(shared)}(?:${words.map(word => escape(word.slice(shared.length))).join('|')})`
}

/**
 * Matches any of the words, the longest first. They are grouped by first letter, so that the engine need not try every
 * one: `c(?:om|o)|o(?:rg)`. An empty list matches the empty string, as in url-regex-safe.
 * @type {(words: readonly string[]) => string}
 */
function anyOf(words) {
  /** @type {Map<string, string[]>} */
  const groups = new Map()
  for (const word of [...words].sort((a, b) => b.length - a.length)) {
    const key = initialOf(word).toUpperCase()
    const group = groups.get(key)
    if (group === undefined) groups.set(key, [word])
    else group.push(word)
  }
  return `(?:${[...groups.values()].map(groupPattern).join('|')})`
}

module.exports = { anyOf }
