'use strict'

// Shows that time is linear in the input, from how the cost of a character grows with the size.

const SIZES = [2 ** 12, 2 ** 14, 2 ** 16]
/** Over these sizes, linear time gives a growth near 1, and quadratic time near 16. */
const MAX_GROWTH = 3
const ROUNDS = 7

/**
 * The time of a call, in nanoseconds a character.
 * @type {(call: (input: string) => unknown, input: string) => number}
 */
function cost(call, input) {
  // Every size reads as many characters in all, so that the clock and the machine's noise weigh on each alike.
  const repeats = Math.ceil(Math.max(...SIZES) / input.length)
  const start = process.hrtime.bigint()
  for (let count = 0; count < repeats; count++) call(input)
  return Number(process.hrtime.bigint() - start) / repeats / input.length
}

/**
 * Prints a row for each shape. One that is not level is flagged, and makes the process exit with status 1.
 * @param {string} title
 * @param {Record<string, (size: number) => string>} shapes
 * @param {(input: string) => unknown} call
 */
function reportGrowth(title, shapes, call) {
  console.log(`\n${title}, ns a character at ${SIZES.join(', ')} characters, and the last over the first`)
  for (const [name, make] of Object.entries(shapes)) {
    const inputs = SIZES.map(size => make(size))
    const rounds = Array.from({ length: ROUNDS }, () => inputs.map(input => cost(call, input)))
    const best = SIZES.map((_, index) => Math.min(...rounds.map(round => round[index])))
    const growth = best[best.length - 1] / best[0]
    const columns = [...best, growth].map(figure => figure.toFixed(1).padStart(9)).join('')
    console.log(`  ${name.padEnd(28)}${columns}x${growth > MAX_GROWTH ? '  NOT LEVEL' : ''}`)
    if (growth > MAX_GROWTH) process.exitCode = 1
  }
}

module.exports = { reportGrowth }
