'use strict'

// Shows that compiling a list takes linear time, and that a lookup does not slow down as the list grows. It covers each
// form of entry of each option that takes a list, on both engines. It takes minutes, so it runs only with --only.

const { spawnSync } = require('node:child_process')
const { createPolicy, engine, parseHostList } = require('../..')
const { LIST_FORMS } = require('../../__test__/helpers/list-forms')
const { flat } = require('../inputs')
const { measure } = require('../measure')

const SIZES = [1e4, 1e5, 1e6]
/** Over these sizes, quadratic time gives a growth near 100. Misses of the processor's cache give up to about 8. */
const MAX_GROWTH = 15
/** So few that they stay in the cache, and only their steps count. */
const LOOKUPS = 50

/**
 * A row that is not level is flagged, and makes the process exit with status 1.
 * @type {(title: string, times: number[]) => void}
 */
function printRow(title, times) {
  const growth = times[times.length - 1] / times[0]
  const columns = times.map(time => time.toFixed(0).padStart(8)).join('')
  const flag = growth > MAX_GROWTH ? '  NOT LEVEL' : ''
  console.log(`  ${title.padEnd(52)}${columns}${growth.toFixed(1).padStart(8)}x${flag}`)
  if (flag) process.exitCode = 1
}

/** @type {(call: () => unknown, size: number) => number} */
const timeOfAnEntry = (call, size) => measure({ call }, [undefined], size < 1e6 ? 3 : 1).call / size

/** @param {(typeof LIST_FORMS)[number]} form */
function measureForm({ title, option, optionsWith, distinct, probe }) {
  const compiling = []
  const parsing = []
  const lookingUp = []
  for (const size of SIZES) {
    const options = flat(optionsWith(size))
    compiling.push(timeOfAnEntry(() => createPolicy(options).dispose(), size))
    if (option === 'allowHosts') {
      const file = Buffer.from(options.allowHosts.join('\n'))
      parsing.push(timeOfAnEntry(() => parseHostList(file, { use: 'allow' }), size))
    }
    const policy = createPolicy(options)
    const indexes = Array.from({ length: LOOKUPS }, (_, index) => Math.floor((index * distinct(size)) / LOOKUPS))
    lookingUp.push(measure({ time: index => probe(policy, index) }, indexes, 200).time)
    policy.dispose()
  }
  printRow(`${title}: compiling`, compiling)
  if (parsing.length > 0) printRow(`${title}: parseHostList`, parsing)
  printRow(`${title}: a lookup`, lookingUp)
}

/** @param {number} count */
function timeOfKeptPolicy(count) {
  const blockHosts = Array.from({ length: 100 }, (_, index) => `host${index}.example.com`)
  const keepAll = () => Array.from({ length: count }, () => createPolicy({ blockHosts }))
  return measure({ time: () => keepAll().forEach(policy => policy.dispose()) }, [undefined], 1).time / count
}

function measureThisEngine() {
  console.log(`\nLists on the ${engine} engine: ns an entry at ${SIZES.join(', ')}, and the last over the first`)
  LIST_FORMS.forEach(measureForm)
  printRow('1,000 to 100,000 small policies, all kept', [1e3, 1e4, 1e5].map(timeOfKeptPolicy))
}

module.exports = () => {
  for (const choice of ['native', 'wasm']) {
    const env = { ...process.env, IS_URL_HTTP_ENGINE: choice }
    if (spawnSync(process.execPath, [__filename], { env, stdio: 'inherit' }).status !== 0) process.exitCode = 1
  }
}

if (require.main === module) measureThisEngine()
