'use strict'

// What `findUrls` finds in a text, in forms that are easy to read in a test.

const test = require('ava')
const { findUrls } = require('is-url-http')

const hrefs = (text, options) => findUrls(text, options).map(link => link.href ?? link.code)

// Puts ⸠ and ⸡ around each link that is found, as Unicode's test file does. Marks that the line has are removed first,
// and ␛ stands for ESC.
function markedAgain(line, options) {
  const text = line.replace(/[⸠⸡]/g, '')
  return findUrls(text.replaceAll('␛', '\x1b'), options).reduceRight(
    (marked, { start, end }) => `${marked.slice(0, start)}⸠${marked.slice(start, end)}⸡${marked.slice(end)}`,
    text
  )
}

// Passes if the links in each line are the ones that it marks.
const marks = test.macro((t, lines, options) => {
  t.deepEqual(
    lines.map(line => markedAgain(line, options)),
    lines
  )
})

module.exports = { hrefs, markedAgain, marks }
