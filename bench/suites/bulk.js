'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { temporaryFolder } = require('../../__test__/helpers/project')
const { compareScripts } = require('../processes')

/** @param {string[]} corpus */
module.exports = corpus => {
  const bytes = Buffer.from(`${corpus.join('\n')}\n`)
  const file = path.join(temporaryFolder(), 'urls.txt')
  let lines = 0
  for (const millions of [1, 10]) {
    for (; lines < millions * 1e6; lines += corpus.length) fs.appendFileSync(file, bytes)
    const scripts = {
      'readline and url-http': ['readline-filter.js', file],
      'is-url-http': ['../bin/is-url-http.js', '--file', file]
    }
    compareScripts(`Filtering ${millions} million lines`, scripts, millions > 1 ? 1 : 3)
  }
  // Each is refused. --unique needs the key of every line, and so leaves the fast path.
  fs.writeFileSync(file, Buffer.from(`${corpus.join('\tnote\n')}\tnote\n`.repeat(Math.ceil(1e6 / corpus.length))))
  const command = ['../bin/is-url-http.js', '--count', '--file', file]
  compareScripts('1 million lines with tabs', { 'off the fast path': [...command, '--unique'], 'on it': command }, 3)
}
