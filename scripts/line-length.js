'use strict'

// Finds the lines of source that are too long. Neither formatter wraps a comment or a string, and rustfmt silently
// leaves a whole expression unformatted if one of its lines cannot fit.

const fs = require('node:fs')
const path = require('node:path')
const { root } = require('./run')

const MAX_COLUMNS = 120
/** The tests are left out, as their sample texts read best unbroken. */
const FOLDERS = ['bin', 'crates/command/src', 'crates/core/src', 'entries', 'lib', 'scripts', 'src']
const SOURCE = /\.(?:[cm]?[jt]s|rs)$/

/** @returns {string[]} */
function sourceFiles() {
  const inFolders = FOLDERS.flatMap(folder =>
    fs.readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' }).map(file => path.join(folder, file))
  )
  return [...fs.readdirSync(root), ...inFolders].filter(file => SOURCE.test(file) && !file.endsWith('generated.d.ts'))
}

/** @returns {string[]} A message for each. */
function longLines() {
  const messages = []
  for (const file of sourceFiles()) {
    const lines = fs.readFileSync(path.join(root, file), 'utf8').split('\n')
    for (const [index, line] of lines.entries()) {
      const columns = [...line].length
      if (columns > MAX_COLUMNS) messages.push(`${file}:${index + 1} has ${columns} columns, over ${MAX_COLUMNS}.`)
    }
  }
  return messages
}

module.exports = { longLines }
