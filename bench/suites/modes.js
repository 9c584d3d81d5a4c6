'use strict'

// Each mode of the command, on two and on twenty million lines. BASELINE names another built checkout to run beside it.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { temporaryFolder } = require('../../__test__/helpers/project')
const { median } = require('../measure')
const { runScript } = require('../processes')

/** The millions of lines, each with its number of rounds. */
const SIZES = [
  [2, 9],
  [20, 3]
]
const SORT = 'sort -u'
/** Each mode, with the mode that its time is compared with. */
const MODES = {
  '': '',
  '--count': '',
  '--invert': '',
  '--normalize': '',
  '--clean': '--normalize',
  '--key': '--normalize',
  '--display': '--normalize',
  '--host': '--normalize',
  '--site': '--host',
  '--unique': '--key',
  [SORT]: '--unique',
  '--json': '--normalize',
  '--find': '',
  '--find --json': '--find',
  '--column=1 --no-header --delimiter=tab': ''
}

/**
 * Writes real URLs. Nine in ten get a number at the end of their path, so that they are distinct.
 * @type {(file: string, corpus: string[], lines: number) => void}
 */
function writeUrls(file, corpus, lines) {
  fs.writeFileSync(file, '')
  for (let pass = 0; pass * corpus.length < lines; pass++) {
    const urls = corpus
      .slice(0, lines - pass * corpus.length)
      .map((url, index) => (index % 10 === 0 ? url : url.replace(/\/?([?#]|$)/, `/${pass}$1`)))
    fs.appendFileSync(file, `${urls.join('\n')}\n`)
  }
}

/**
 * Compares bytes, which is the quickest that it can do. Its memory is not measured.
 * @type {(file: string) => { seconds: number, peak: number }}
 */
function runSort(file) {
  const start = performance.now()
  const { status, error } = spawnSync('sort', ['-u', file], { stdio: 'ignore', env: { ...process.env, LC_ALL: 'C' } })
  if (status !== 0) throw error ?? new Error('sort failed')
  return { seconds: (performance.now() - start) / 1e3, peak: NaN }
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const file = path.join(temporaryFolder(), 'urls.txt')
  /** @type {(checkout: string, mode: string) => { seconds: number, peak: number }} */
  const runMode = (checkout, mode) =>
    mode === SORT
      ? runSort(file)
      : runScript([path.resolve(checkout, 'bin/is-url-http.js'), ...mode.split(' ').filter(Boolean), '--file', file])

  for (const [millions, rounds] of SIZES) {
    writeUrls(file, corpus, millions * 1e6)
    // The baseline's --unique may not manage twenty million.
    const baseline = millions === 2 ? process.env.BASELINE : undefined
    console.log(`\nThe command on ${millions} million lines: the best time of ${rounds}, and the median of the ratios`)
    for (const [mode, other] of Object.entries(MODES)) {
      // Each ratio is of two runs in a row, so that a noisy moment hits them alike.
      const runs = Array.from({ length: rounds }, () => {
        const otherRun = mode === other ? undefined : runMode(path.join(__dirname, '../..'), other)
        const own = runMode(path.join(__dirname, '../..'), mode)
        const before = baseline && mode !== SORT ? runMode(baseline, mode) : undefined
        return {
          ...own,
          toOther: own.seconds / (otherRun?.seconds ?? NaN),
          toBaseline: own.seconds / (before?.seconds ?? NaN)
        }
      })
      const toOther = median(runs.map(run => run.toOther))
      const toBaseline = median(runs.map(run => run.toBaseline))
      const peak = Math.max(...runs.map(run => run.peak))
      const columns = [
        (mode || 'no flag').padEnd(40),
        `${Math.min(...runs.map(run => run.seconds)).toFixed(2)} s`.padStart(8),
        (peak ? `${(peak / 1e6).toFixed(0)} MB` : '').padStart(9),
        (toOther ? `  ${toOther.toFixed(2)} times ${other || 'no flag'}` : '').padEnd(26),
        toBaseline ? `${toBaseline.toFixed(2)} times the baseline` : ''
      ]
      console.log(`  ${columns.join('')}`.trimEnd())
    }
  }
}
