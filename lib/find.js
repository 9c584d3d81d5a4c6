'use strict'

// Turns the core's batches of links into objects.

const { vocabulary } = require('./core')
const engine = require('./engine')
const { FREE_ALLOWANCE, extendAllowance } = require('./memory-allowance')
const { ownCopy, toText } = require('./text')

/** @import { Link, RefusedLink } from '../index' */
/** @import { CompiledPolicy } from './compiled-policy' */

const { findLinks, takeLinks, numbers } = engine

/** The core copies what it searches, so a long text goes over in pieces. No rule of the finder looks past a line feed. */
const PIECE_LENGTH = 2 ** 18
/** What a link takes on the heap, apart from its characters. */
const LINK_BYTES = 200

// A batch in `numbers`, as src/engine/link_batches.rs writes it.
const LINKS_IN_BATCH = 0
const LINKS_LEFT = 1
const FIRST_ROW = 2
const ROW_LENGTH = 3
/** From here up, a row's last number is not the length of an `href` but names a refusal. */
const FIRST_REFUSAL = 2 ** 24

/** @type {(input: unknown, policy: CompiledPolicy) => (Link | RefusedLink)[]} */
function find(input, policy) {
  const text = toText(input) ?? ''
  const { handle } = policy
  const links = []
  let bytesUsed = 0
  let bytesAllowed = FREE_ALLOWANCE
  for (let offset = 0, pieceEnd; offset < text.length; offset = pieceEnd) {
    pieceEnd = (text.length - offset > PIECE_LENGTH && text.indexOf('\n', offset + PIECE_LENGTH) + 1) || text.length
    for (let hrefs = findLinks(text.slice(offset, pieceEnd), handle); ; hrefs = takeLinks()) {
      const rowsEnd = FIRST_ROW + ROW_LENGTH * numbers[LINKS_IN_BATCH]
      for (let row = FIRST_ROW, hrefStart = 0; row < rowsEnd; row += ROW_LENGTH) {
        const start = offset + numbers[row]
        const end = offset + numbers[row + 1]
        const detail = numbers[row + 2]
        const hrefLength = detail < FIRST_REFUSAL ? detail : 0
        bytesUsed += LINK_BYTES + 2 * (end - start) + hrefLength
        if (bytesUsed > bytesAllowed) bytesAllowed = extendAllowance(bytesUsed, () => findLinks('', handle))
        const written = ownCopy(text.slice(start, end))
        if (detail >= FIRST_REFUSAL) {
          links.push({ start, end, text: written, code: vocabulary.refusals[detail - FIRST_REFUSAL][0] })
          continue
        }
        const href = hrefLength === 0 ? written : ownCopy(hrefs.slice(hrefStart, (hrefStart += hrefLength)))
        links.push({ start, end, text: written, href })
      }
      if (numbers[LINKS_LEFT] === 0) break
    }
  }
  return links
}

module.exports = { find }
