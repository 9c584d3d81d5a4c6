'use strict'

const { run } = require('./run')

/**
 * Runs `npm pack` on a folder, and gives its report.
 * @type {(folder: string, ...args: string[]) => { filename: string, size: number, files: { path: string }[] }}
 */
function pack(folder, ...args) {
  // npm 10 runs `prepare` in spite of --ignore-scripts, so that script's output must not mix with the report.
  const report = run('npm', ['pack', '--json', '--ignore-scripts', '--foreground-scripts=false', ...args], {
    cwd: folder
  })
  // The report is an array up to npm 11, and from npm 12 an object keyed by package name.
  return /** @type {any} */ (Object.values(JSON.parse(report))[0])
}

module.exports = { pack }
