'use strict'

// Tells a header's words from what was meant as a URL. This does not ask the policy, because a refused URL in the first
// row would then be taken for a header and printed.

/** Schemes that mark a cell as a URL. Without this list, `javascript:void` would read as a name like `og:url`. */
const SCHEME = /^(?:https?|ftp|file|data|blob|about|mailto|tel|sms|javascript|vbscript):./i
/** A header's own punctuation, between words: `og:url`, `Website/URL`, `Link #1`. */
const JOINTS = /(?<=^[\p{L}_:]+):(?=\p{L}[\p{L}_:]*$)|(?<=\p{L}{2})\/(?=\p{Lu}\p{L})|\s[#/]/gu
/** Plain words. Punctuation that URLs use is allowed only at the end of a word: `URL:`, `Site no. 2`. */
const WORDS = /^(?:[\p{L}\p{M}\p{N}\s_\-()[\]'’"*&+,;|（）：]|[.:?!#%](?![^\s)]))*$/u
/** `12/31/2026`, `31.12.2026`, `09:30` or `1.50`, but no IPv4 address. */
const DATE_OR_NUMBER = /^\d+(?:[./:]\d+){0,2}$/
/** A comment, as at the top of an exported file: `# Source: survey`. */
const COMMENT = /^(?:#+|\/\/)(?:\s|$)/
/** No header is longer than this, so the patterns above need not run on longer text. */
const MAX_WORDS_LENGTH = 1000

/**
 * True of `Website` and `URL:`, but not of `localhost:8080`, `page.html` or `42`.
 * @type {(cell?: string) => boolean}
 */
function isWords(cell = '') {
  const text = cell.trim()
  // The URL parser would drop a tab or a line break, even from a scheme.
  if (text.length > MAX_WORDS_LENGTH || SCHEME.test(text.replace(/[\t\n\r]/g, ''))) return false
  return /\p{L}/u.test(text) && WORDS.test(text.replace(JOINTS, ' '))
}

/**
 * False of words, numbers and prose, such as `Source: https://example.com`.
 * @type {(cell?: string) => boolean}
 */
function holdsUrl(cell = '') {
  const text = cell.replace(/[\t\n\r]/g, '').trim()
  if (SCHEME.test(text)) return true
  const [firstWord] = text.split(/\s/, 1)
  const hasUrlPunctuation = /[.:/?#。]/.test(firstWord)
  return hasUrlPunctuation && !isWords(firstWord) && !DATE_OR_NUMBER.test(firstWord) && !COMMENT.test(text)
}

module.exports = { holdsUrl, isWords }
