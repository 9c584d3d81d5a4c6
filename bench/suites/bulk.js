'use strict'

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const urlHttp = require('url-http')
const { isUrlHttp, testLines } = require('../..')
const { temporaryFolder } = require('../../__test__/helpers/project')
const { measure, report } = require('../measure')

/** @type {(...args: string[]) => { seconds: number, peak: number }} The quickest of three runs. */
function runScript(...args) {
  const runs = [0, 1, 2].map(() => {
    const [start, out] = [performance.now(), fs.openSync(os.devNull, 'w')]
    const { stderr } = spawnSync(process.execPath, ['-r', './report-peak.js', ...args], {
      cwd: path.join(__dirname, '..'),
      stdio: ['ignore', out, 'pipe']
    })
    fs.closeSync(out)
    return { seconds: (performance.now() - start) / 1e3, peak: Number(stderr) }
  })
  return runs.sort((a, b) => a.seconds - b.seconds)[0]
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const bytes = Buffer.from(`${corpus.join('\n')}\n`)
  /** @type {(test: (url: string) => unknown) => () => unknown} */
  const inLoop = test => () => corpus.reduce((count, url) => count + Number(Boolean(test(url))), 0)
  const contenders = { 'url-http': inLoop(urlHttp), isUrlHttp: inLoop(isUrlHttp), testLines: () => testLines(bytes) }
  report('Lines of real URLs', measure(contenders, [null]), time => `${(time / corpus.length).toFixed(1)} ns`)

  const file = path.join(temporaryFolder(), 'urls.txt')
  let lines = 0
  for (const millions of [1, 10]) {
    for (; lines < millions * 1e6; lines += corpus.length) fs.appendFileSync(file, bytes)
    const script = runScript('readline-filter.js', file)
    const command = runScript('../bin/is-url-http.js', '--file', file)
    const times = { 'readline and url-http': script.seconds, 'is-url-http': command.seconds }
    report(`Filtering ${millions} million lines`, times, time => `${time.toFixed(2)} s`)
    console.log(`  Peak memory: ${[script, command].map(({ peak }) => `${(peak / 1e6).toFixed(0)} MB`).join(' and ')}`)
  }
}
