'use strict'

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const { report } = require('./measure')

/** @type {(args: string[]) => { seconds: number, peak: number }} */
function runScript(args) {
  const start = performance.now()
  const out = fs.openSync(os.devNull, 'w')
  const { status, stderr } = spawnSync(process.execPath, ['-r', './report-peak.js', ...args], {
    cwd: __dirname,
    stdio: ['ignore', out, 'pipe']
  })
  fs.closeSync(out)
  // The peak comes last, after any warnings.
  const peak = Number(String(stderr).trim().split('\n').at(-1))
  if (status > 1 || Number.isNaN(peak)) throw new Error(String(stderr))
  return { seconds: (performance.now() - start) / 1e3, peak }
}

/**
 * Runs the scripts in turn, and reports each one's quickest run and its peak memory.
 * @type {(title: string, scripts: Record<string, string[]>, rounds: number) => void}
 */
function compareScripts(title, scripts, rounds) {
  const runs = Array.from({ length: rounds }, () => Object.values(scripts).map(runScript))
  const best = Object.keys(scripts).map((name, index) => ({
    name,
    ...runs.map(run => run[index]).sort((a, b) => a.seconds - b.seconds)[0]
  }))
  report(title, Object.fromEntries(best.map(({ name, seconds }) => [name, seconds])), time => `${time.toFixed(2)} s`)
  console.log(`  Peak memory: ${best.map(({ peak }) => `${(peak / 1e6).toFixed(0)} MB`).join(' and ')}`)
}

module.exports = { compareScripts, runScript }
