'use strict'

// What the command replaces. It batches its writes, as a careful script would.

const fs = require('node:fs')
const readline = require('node:readline')
const urlHttp = require('url-http')

let kept = ''
readline
  .createInterface({ input: fs.createReadStream(process.argv[2]), crlfDelay: Infinity })
  .on('line', line => {
    if (urlHttp(line)) kept += `${line}\n`
    if (kept.length < 65536) return
    process.stdout.write(kept)
    kept = ''
  })
  .on('close', () => process.stdout.write(kept))
