'use strict'

// The core's CSV parser, as objects.

const { DEFAULT_HANDLE, byteFunction } = require('../core')

/** @typedef {{ start: number, end: number, value: Buffer }} Cell Its place in the row, with any quotes, and its value. */
/** @typedef {{ bytes: Buffer, lines: number, isBlank: boolean, hasUnclosedQuote: boolean, cells: Cell[] }} Row */

const splitRowsInCore = byteFunction('splitRows')

/** A row with more cells may not fit in the core's description. Excel's limit is a quarter of this. */
const MAX_CELLS = 65_536
const NUMBER_BYTES = 4
const CELL_BYTES = 3 * NUMBER_BYTES

/**
 * Reads what `split_rows` in src/rows.rs writes.
 * @param {Buffer} bytes Starts at a row.
 * @param {number} delimiter
 * @param {boolean} isLast Whether the file ends here.
 * @returns {Row[]} The first rows: at least one, unless it is unfinished or has too many cells.
 */
function splitRows(bytes, delimiter, isLast) {
  const out = Buffer.allocUnsafe(bytes.length + CELL_BYTES * Math.min(bytes.length + 3, MAX_CELLS + 2))
  const { written } = splitRowsInCore(bytes, DEFAULT_HANDLE, out, [delimiter, Number(isLast)])
  let at = 0
  const number = () => out.readUInt32LE((at += NUMBER_BYTES) - NUMBER_BYTES)
  const rows = []
  for (let start = 0; at < written; ) {
    const [length, lines, isBlank, hasUnclosedQuote, count] = [number(), number(), number() === 1, number() === 1, number()]
    if (count > MAX_CELLS) break
    const cells = []
    while (cells.length < count) {
      const [cellStart, end, valueLength] = [number(), number(), number()]
      cells.push({ start: cellStart, end, value: out.subarray(at, (at += valueLength)) })
    }
    rows.push({ bytes: bytes.subarray(start, (start += length)), lines, isBlank, hasUnclosedQuote, cells })
  }
  return rows
}

module.exports = { MAX_CELLS, splitRows }
