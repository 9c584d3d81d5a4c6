'use strict'

// /url-regex-safe on its slowest texts, as a multiple of the time that url-regex-safe on re2 takes on the same text.

const original = require('url-regex-safe')
const replacement = require('../../entries/url-regex-safe')
const { worstShapes } = require('../../__test__/helpers/pattern-texts')
const { flat } = require('../inputs')
const { measure } = require('../measure')

/** Four times the most that the pattern reads from one place. */
const SIZE = 2 ** 15
const ROUNDS = 7

/** @type {Record<string, (expression: RegExp, text: string) => unknown>} */
const METHODS = {
  match: (expression, text) => text.match(expression),
  exec(expression, text) {
    while (expression.exec(text) && expression.global);
  },
  test: (expression, text) => Object.assign(expression, { lastIndex: 0 }).test(text),
  replace: (expression, text) => text.replace(expression, '<$&>'),
  matchAll: (expression, text) => expression.global && [...text.matchAll(expression)],
  split: (expression, text) => text.split(expression)
}

/** @type {(name: string, cells: string[]) => void} */
const printRow = (name, cells) => console.log(`  ${cells.map(cell => cell.padStart(9)).join('')}  ${name}`)

module.exports = () => {
  if (original() instanceof RegExp) throw new Error('re2 is not built for this Node. The finding suite builds it.')
  console.log("\nWorst text for /url-regex-safe: ns a character for match, then multiples of re2's time")
  printRow('', ['re2 ns', 'ns', 'copy ns', ...Object.keys(METHODS), 'copy'])
  for (const [name, { options, make }] of Object.entries(worstShapes)) {
    // Two texts take turns, as re2 keeps its conversion of the last string that it saw.
    const texts = flat([make(SIZE), `${make(SIZE)} `])
    const theirs = original({ ...options })
    const ours = replacement(options)
    const times = Object.values(METHODS).map(use =>
      measure({ re2: text => use(theirs, text), ours: text => use(ours, text) }, texts, ROUNDS)
    )
    // A plain copy, as `returnString` gives, skips nothing.
    const plain = new RegExp(ours)
    const { copy } = measure({ copy: text => text.match(plain) }, texts.slice(1), 2)
    const costs = [times[0].re2, times[0].ours, copy].map(time => (time / texts[0].length).toFixed(1))
    const ratios = [...times.map(time => time.ours / time.re2), copy / times[0].re2]
    printRow(name, [...costs, ...ratios.map(ratio => `${ratio.toFixed(1)}x`)])
  }
}
