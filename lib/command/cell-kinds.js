'use strict'

// Tells a header's words from what was meant as a URL. The policy has no say, or a URL that it refuses would pass as a
// header.

/** `og:url` is a name, but what follows one of these is a URL however it reads: `javascript:void`. */
const SCHEME = /^(?:https?|ftp|file|data|blob|about|mailto|tel|sms|javascript|vbscript):./i
/** A header's own punctuation, between words: `og:url`, `Website/URL`, `Link #1`. */
const JOINTS = /(?<=^[\p{L}_:]+):(?=\p{L}[\p{L}_:]*$)|(?<=\p{L}{2})\/(?=\p{Lu}\p{L})|\s[#/]/gu
/** The punctuation of a URL may only end a word: `URL:`, `Site no. 2`. */
const WORDS = /^(?:[\p{L}\p{M}\p{N}\s_\-()[\]'’"*&+,;|（）：]|[.:?!#%](?![^\s)]))*$/u
/** `12/31/2026`, `31.12.2026`, `09:30` or `1.50`, but no IPv4 address. */
const DATE_OR_NUMBER = /^\d+(?:[./:]\d+){0,2}$/
/** As an export's first lines have: `# Source: survey`. */
const COMMENT = /^(?:#+|\/\/)(?:\s|$)/
/** No header is longer, and the patterns above need no more. */
const MAX_WORDS_LENGTH = 1000

/** @type {(cell?: string) => boolean} True of `Website` and `URL:`, but not of `localhost:8080`, `page.html` or `42`. */
function isWords(cell = '') {
  const text = cell.trim()
  // The URL parser would drop a tab or a line break, even from a scheme.
  if (text.length > MAX_WORDS_LENGTH || SCHEME.test(text.replace(/[\t\n\r]/g, ''))) return false
  return /\p{L}/u.test(text) && WORDS.test(text.replace(JOINTS, ' '))
}

/** @type {(cell?: string) => boolean} False of words, numbers and prose, such as `Source: https://example.com`. */
function holdsUrl(cell = '') {
  const text = cell.replace(/[\t\n\r]/g, '').trim()
  const [firstWord] = text.split(/\s/, 1)
  return (
    SCHEME.test(text) ||
    (/[.:/?#。]/.test(firstWord) && !isWords(firstWord) && !DATE_OR_NUMBER.test(firstWord) && !COMMENT.test(text))
  )
}

module.exports = { holdsUrl, isWords }
