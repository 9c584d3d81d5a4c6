'use strict'

/** @typedef {Record<string, (input: any) => unknown>} Contenders */

let loopsMade = 0

/**
 * Each contender gets its own compiled loop, so that none inherits what V8 learnt about another.
 * @returns {(call: Function, inputs: unknown[]) => number}
 */
const makeLoop = () =>
  /** @type {any} */ (
    new Function(
      'call',
      'inputs',
      `let kept = 0 // loop ${loopsMade++}
       for (let i = 0; i < inputs.length; i++) if (call(inputs[i])) kept++
       return kept`
    )
  )

/**
 * Runs the contenders in turn, round after round, so that a noisy moment hits them alike.
 * @param {Contenders} contenders
 * @param {unknown[]} inputs
 * @returns {Record<string, number>} Each one's best round, in nanoseconds for each input.
 */
function measure(contenders, inputs, rounds = 25) {
  const runs = Object.entries(contenders).map(([name, call]) => ({ name, call, loop: makeLoop(), best: Infinity }))
  for (let round = 0; round < rounds; round++) {
    for (const run of runs) {
      const start = process.hrtime.bigint()
      run.loop(run.call, inputs)
      run.best = Math.min(run.best, Number(process.hrtime.bigint() - start) / inputs.length)
    }
  }
  return Object.fromEntries(runs.map(({ name, best }) => [name, best]))
}

/**
 * Prints each time with its ratio to the first, which is the one to beat.
 * @param {string} title
 * @param {Record<string, number>} times
 * @param {(time: number) => string} [format]
 */
function report(title, times, format = time => `${time.toFixed(1)} ns`) {
  const [baseline] = Object.values(times)
  console.log(`\n${title}`)
  for (const [name, time] of Object.entries(times)) {
    const ratio = (baseline / time).toFixed(baseline < time ? 2 : 1)
    console.log(`  ${name.padEnd(28)}${format(time).padStart(14)}${ratio.padStart(9)}x`)
  }
}

/** @type {(numbers: number[]) => number} */
const median = numbers => [...numbers].sort((a, b) => a - b)[numbers.length >> 1]

const RUNS = 5

/** @type {(nanoseconds: number) => string} */
const showTime = time => (time < 1e6 ? `${time.toFixed(time < 100 ? 1 : 0)} ns` : `${(time / 1e6).toFixed(1)} ms`)

/**
 * Prints our time, theirs, and how many times as fast ours is: the median of five runs.
 * @param {string} title
 * @param {(input: any) => unknown} theirs
 * @param {(input: any) => unknown} ours
 * @param {unknown[]} inputs
 */
function compare(title, theirs, ours, inputs, rounds = 12) {
  const runs = Array.from({ length: RUNS }, () => measure({ theirs, ours }, inputs, rounds))
  const middle = runs.sort((a, b) => a.theirs / a.ours - b.theirs / b.ours)[RUNS >> 1]
  const times = [middle.ours, middle.theirs].map(time => showTime(time).padStart(10)).join('')
  console.log(`  ${title.padEnd(52)}${times}${(middle.theirs / middle.ours).toFixed(2).padStart(8)}x`)
}

module.exports = { compare, measure, median, report }
