'use strict'

// `--find` on one line or cell, which may hold colour codes and bytes that are not UTF-8.

const { check } = require('../check')
const { find } = require('../find')
const { decodeUtf8 } = require('./encoding')

/** @import { Link, RefusedLink } from '../../index' */
/** @import { CompiledPolicy } from '../compiled-policy' */

/** @typedef {{ text: string, marked?: string }} Decoded `marked` is `text` with U+FFFD for each guessed character. */

const ESCAPE = new RegExp(
  [
    // These take no room on the screen, and may stand inside a link: a colour, "erase line", a character set.
    String.raw`(?<unseen>(?:\x1b\[|\x9b)[0-?]*[mK]|\x1b[()][0-~])`,
    // The others part words: any other control sequence, such as a cursor movement;
    String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]`,
    // the start of a hyperlink, whose target stays; any other operating system command; and short ones such as ESC 7.
    String.raw`\x1b\]8;[^;\x07\x1b]*;`,
    String.raw`\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)`,
    String.raw`\x1b[ -/]*[0-~]`
  ].join('|'),
  'g'
)

/** @type {(bytes: Buffer) => Decoded} What is not UTF-8 is most often Windows-1252, whose quotes must still end a link. */
function decodeWithGuesses(bytes) {
  const whole = decodeUtf8(bytes)
  if (whole !== undefined) return { text: whole }
  const windows1252 = new TextDecoder('windows-1252')
  let text = ''
  let marked = ''
  for (const [run] of bytes.toString('latin1').matchAll(/[^\x80-\xff]+|[\x80-\xff]+/g)) {
    const runBytes = Buffer.from(run, 'latin1')
    const read = runBytes.toString()
    const isGuessed = read.includes('\ufffd')
    text += isGuessed ? windows1252.decode(runBytes, { stream: true }) : read
    marked += isGuessed ? '\ufffd'.repeat(run.length) : read
  }
  return { text, marked }
}

/**
 * Searches the text as a terminal would show it. Each link's `start` and `end` are its place in the text as it came.
 * @type {(text: string, policy: CompiledPolicy) => (Link | RefusedLink)[]}
 */
function findAsShown(text, policy) {
  if (!text.includes('\x1b') && !text.includes('\x9b')) return find(text, policy)
  /** @type {{ at: number, length: number }[]} Each place is in the shown text. */
  const dropped = []
  let droppedInAll = 0
  const shown = text.replace(ESCAPE, (escape, unseen, at) => {
    if (unseen === undefined) return ' '.repeat(escape.length)
    dropped.push({ at: at - droppedInAll, length: escape.length })
    droppedInAll += escape.length
    return ''
  })
  let next = 0
  let shift = 0
  /** @type {(at: number) => number} Places must come in order. */
  function original(at) {
    while (next < dropped.length && dropped[next].at <= at) shift += dropped[next++].length
    return at + shift
  }
  return find(shown, policy).map(link => ({ ...link, start: original(link.start), end: original(link.end - 1) + 1 }))
}

/**
 * Whether a guessed character is in the link, and if so whether it has a part in the host.
 * @type {(link: Link | RefusedLink, decoded: Decoded, policy: CompiledPolicy) => 'host' | 'tail' | undefined}
 */
function guessedPart(link, { text, marked = '' }, policy) {
  const guess = marked.slice(link.start, link.end).indexOf('\ufffd')
  if (guess < 0) return undefined
  const [certain] = findAsShown(text.slice(link.start, link.start + guess), policy)
  const [whole, start] = [link, certain].map(found => check(found?.href, policy))
  return whole.ok && start.ok && whole.hostname === start.hostname ? 'tail' : 'host'
}

module.exports = { decodeWithGuesses, findAsShown, guessedPart }
