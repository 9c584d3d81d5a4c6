'use strict'

// Reads a file as lines.

const { byteFunction } = require('../core')
const { lineEnd, nextLine, toBlocks } = require('./blocks')

/** @import { Report } from './report' */

const filterLines = byteFunction('filterLines')

/** @type {(bytes: Buffer, report: Report) => void} Whole lines, each of which is a URL. */
function addUrls(bytes, report) {
  for (let start = 0; start < bytes.length; ) {
    const rest = bytes.subarray(start)
    if (report.hasFastPath) start += report.addFiltered((out, keep) => filterLines(rest, report.policy.handle, out, [keep]))
    if (start === bytes.length) break
    const end = lineEnd(bytes, start)
    const printed = report.addUrl(bytes.subarray(start, end), false)
    if (printed) report.output.print(printed.shown)
    report.line++
    start = nextLine(bytes, end)
  }
}

/** @type {(chunks: import('./input').Chunks, report: Report, limit?: number) => Promise<void>} */
async function readUrls(chunks, report, limit) {
  for await (const block of toBlocks(chunks, false, limit)) {
    if (block.kind === 'too long') {
      report.addUnreadable()
      report.line++
    } else {
      addUrls(block.bytes, report)
    }
  }
}

/** @type {(chunks: import('./input').Chunks, report: Report, limit?: number) => Promise<void>} */
async function readFreeText(chunks, report, limit) {
  let place = { offset: 0, startsMidWord: false }
  for await (const block of toBlocks(chunks, true, limit)) {
    if (block.kind === 'piece') {
      const { bytes, endsMidWord } = block
      place = { offset: place.offset + report.addFreeText(bytes, { ...place, endsMidWord }), startsMidWord: endsMidWord }
      if (endsMidWord) report.warn(`A word is too long to search whole. A link at character ${place.offset} would be missed.`)
    } else if (block.kind === 'lines') {
      for (let start = 0, end; start < block.bytes.length; start = nextLine(block.bytes, end)) {
        end = lineEnd(block.bytes, start)
        report.addFreeText(block.bytes.subarray(start, end), place)
        place = { offset: 0, startsMidWord: false }
        report.line++
      }
    }
  }
}

/** @type {typeof readUrls} */
const readLines = (chunks, report, limit) => (report.flags.find ? readFreeText : readUrls)(chunks, report, limit)

module.exports = { readLines }
