'use strict'

/** @typedef {(match: string, index: number, text: string) => unknown} Replacer */

/**
 * Turns the second argument of `replace` into a function. The URL pattern has no groups, so `$1` and `$<a>` stay as
 * plain text.
 * @type {(replacement: string | Replacer) => Replacer}
 */
function toReplacer(replacement) {
  if (typeof replacement === 'function') return replacement
  // Even indexes hold plain text, and odd ones the symbol after a `$`: `<$&>` gives `<`, `&` and `>`.
  const pieces = `${replacement}`.split(/\$([$&`'])/)
  return (match, index, text) => {
    let result = pieces[0]
    for (let at = 1; at < pieces.length; at += 2) {
      if (pieces[at] === '&') result += match
      else if (pieces[at] === '`') result += text.slice(0, index)
      else if (pieces[at] === "'") result += text.slice(index + match.length)
      else result += '$'
      result += pieces[at + 1]
    }
    return result
  }
}

module.exports = { toReplacer }
