'use strict'

const { checkUrl, isUrlHttp, normalizeUrl } = require('../..')
const { workloads } = require('../inputs')

const CALLS_A_STEP = 20_000_000

/** @param {string[]} corpus */
module.exports = corpus => {
  const inputs = Object.values(workloads(corpus)).flat()
  console.log(
    '\nResident memory over isUrlHttp and normalizeUrl calls on every workload, and some checkUrl with options'
  )
  for (let step = 1; step <= 5; step++) {
    for (let call = 0; call < CALLS_A_STEP / 2; call++) {
      isUrlHttp(inputs[call % inputs.length])
      normalizeUrl(inputs[call % inputs.length])
      if (call % 16 === 0) checkUrl(inputs[(call >> 4) % inputs.length], { blockHosts: ['example.com'] })
    }
    console.log(`  ${(step * CALLS_A_STEP) / 1e6} million calls: ${(process.memoryUsage.rss() / 1e6).toFixed(1)} MB`)
  }
}
