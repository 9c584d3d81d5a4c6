'use strict'

const { execFileSync } = require('node:child_process')
const { median, report } = require('../measure')

const PROCESSES = 41

module.exports = () => {
  const entries = { 'url-http': require.resolve('url-http'), 'is-url-http': require.resolve('../..') }
  const runs = Object.entries(entries).map(([name, file]) => ({ name, file, times: /** @type {number[]} */ ([]) }))
  for (let round = 0; round < PROCESSES; round++) {
    for (const { file, times } of runs) {
      times.push(Number(execFileSync(process.execPath, [require.resolve('../time-require'), file])))
    }
  }
  const medians = runs.map(({ name, times }) => [name, median(times)])
  report('require and one call, median of fresh processes', Object.fromEntries(medians), ms => `${ms.toFixed(2)} ms`)
}
