'use strict'

// Turns the core's batches of links into objects.

const { DEFAULT_HANDLE, vocabulary } = require('../engine/calls')
const engine = require('../engine')
const { FREE_ALLOWANCE, extendAllowance } = require('../engine/memory-allowance')
const { asWhole, notText, piecesOf } = require('./pieces')
const { tagOf } = require('../policy/read-options')
const { ownCopy } = require('../own-copy')
const { toText } = require('../text')

/** @import { Link, RefusedLink } from '../../index' */
/** @import { CompiledPolicy } from '../policy/compiled' */

const { findLinks, takeLinks, numbers } = engine

/** What a link takes on the heap, apart from its characters. */
const LINK_BYTES = 200

// A batch in `numbers`, as src/hot/link_batches.rs writes it.
const LINKS_IN_BATCH = 0
const LINKS_LEFT = 1
const FIRST_ROW = 2
const ROW_LENGTH = 4
/** A row's last number has the length of an `href` or an `entry` in these bits, and any refusal above them. */
const LENGTH_BITS = 24
const LENGTH_MASK = 2 ** LENGTH_BITS - 1

/** As in the core. It looks this far back from a line's URL for a tag such as `<loc>`, and else at no other line. */
const LOOK_BACK = 256
const MAY_BE_IN_ELEMENT = /^\s*(?:http|<!\[)/i

/** A new search frees the last one's links. */
const dropLinksLeft = () => findLinks('', DEFAULT_HANDLE)

/**
 * A `URL` has a text of its own, and the missing HTML part of an e-mail has no links. But a promise, whose text is only
 * `[object Promise]`, must not pass for a text that has none.
 * @type {(input: unknown) => string}
 */
function ownText(input) {
  const text = toText(input ?? '')
  if (text === undefined || text === tagOf(input)) throw notText('findUrls', input)
  return text
}

/**
 * A long text is searched in pieces, each of which ends at a line feed.
 * @type {(input: unknown, policy: CompiledPolicy) => (Link | RefusedLink)[]}
 */
function find(input, policy) {
  const whole = asWhole(input) ?? ownText(input)
  const { handle } = policy
  const links = []
  let bytesUsed = 0
  let bytesAllowed = FREE_ALLOWANCE
  let offset = 0
  let previous = ''
  for (const lines of piecesOf(whole)) {
    const lead = previous !== '' && MAY_BE_IN_ELEMENT.test(lines) ? previous.slice(-LOOK_BACK) : ''
    const piece = lead + lines
    offset -= lead.length
    let strings = findLinks(piece, handle)
    while (true) {
      const rowsEnd = FIRST_ROW + ROW_LENGTH * numbers[LINKS_IN_BATCH]
      let at = 0
      for (let row = FIRST_ROW; row < rowsEnd; row += ROW_LENGTH) {
        const start = offset + numbers[row]
        const end = offset + numbers[row + 1]
        const textLength = numbers[row + 2]
        const refusalPlusOne = numbers[row + 3] >> LENGTH_BITS
        const detailLength = numbers[row + 3] & LENGTH_MASK
        bytesUsed += LINK_BYTES + 2 * (end - start) + detailLength
        if (bytesUsed > bytesAllowed) bytesAllowed = extendAllowance(bytesUsed, dropLinksLeft)
        // A slice keeps its whole string alive. That is harmless for a batch's short string, but not for `piece`.
        const written =
          textLength === 0 ? ownCopy(piece.slice(start - offset, end - offset)) : strings.slice(at, at + textLength)
        at += textLength
        const detail = detailLength === 0 ? undefined : strings.slice(at, at + detailLength)
        at += detailLength
        if (start - offset < lead.length) continue
        if (refusalPlusOne === 0) {
          links.push({ start, end, text: written, href: detail ?? written })
        } else {
          const [code] = vocabulary.refusals[refusalPlusOne - 1]
          links.push({ start, end, text: written, code, ...(detail && { entry: detail }) })
        }
      }
      if (numbers[LINKS_LEFT] === 0) break
      strings = takeLinks()
    }
    offset += piece.length
    previous = piece
  }
  return links
}

module.exports = { find }
