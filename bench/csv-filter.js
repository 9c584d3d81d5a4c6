'use strict'

// What `--column url` replaces. It batches its writes, as a careful script would.

const fs = require('node:fs')
const { parse } = require('csv-parse')
const urlHttp = require('url-http')

let kept = ''
let column = -1
fs.createReadStream(process.argv[2])
  .pipe(parse())
  .on('data', (/** @type {string[]} */ cells) => {
    const isHeader = column < 0
    if (isHeader) column = cells.indexOf('url')
    // The template literal joins the array of cells with commas.
    if (isHeader || urlHttp(cells[column])) {
      kept += `${cells.map(cell => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))}\n`
    }
    if (kept.length < 65536) return
    process.stdout.write(kept)
    kept = ''
  })
  .on('end', () => process.stdout.write(kept))
