'use strict'

// Time and peak memory on huge hostile text. It takes minutes, so it runs only with --only=hostile-memory.

const { execFileSync } = require('node:child_process')
const { hostileTexts } = require('../../__test__/helpers/hostile')

const SIZES = [1e6, 1e7, 1e8]

/** @type {Record<string, (text: string) => unknown>} */
const FINDERS = {
  findUrls: require('../..').findUrls,
  // A plain copy, which skips nothing, is the worst case.
  '/url-regex-safe': text => text.match(new RegExp(require('../../entries/url-regex-safe')()))
}

/**
 * Measures one text. It runs in a process of its own, so that the process's peak memory belongs to this text alone.
 * @type {(finder: string, shape: string, size: string) => void}
 */
function runOne(finder, shape, size) {
  const text = hostileTexts[shape](Number(size))
  // Slicing the text makes V8 flatten it, which must happen before the measuring starts.
  FINDERS[finder](`a.com ${text.slice(-9)}`)
  const before = process.memoryUsage.rss()
  const start = process.hrtime.bigint()
  FINDERS[finder](text)
  const time = Number(process.hrtime.bigint() - start) / text.length
  const memory = Math.max(0, 1024 * process.resourceUsage().maxRSS - before) / text.length
  process.stdout.write(`${time.toFixed(1)} (${memory.toFixed(0)})`.padStart(14))
}

module.exports = () => {
  for (const finder of Object.keys(FINDERS)) {
    console.log(`\nHostile text: ${finder}, ns (and bytes of memory) a character at ${SIZES.join(', ')} characters`)
    for (const shape of Object.keys(hostileTexts)) {
      const costs = SIZES.map(size => execFileSync(process.execPath, [__filename, finder, shape, String(size)]))
      console.log(`  ${shape.padEnd(24)}${costs.join('')}`)
    }
  }
}

if (require.main === module) runOne(process.argv[2], process.argv[3], process.argv[4])
