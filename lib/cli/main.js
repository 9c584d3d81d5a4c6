'use strict'

const { isatty } = require('node:tty')
const { toBlocks } = require('./blocks')
const { Failure } = require('./failure')
const { HELP, compilePolicy, readArguments } = require('./flags')
const { readChunks, toUtf8 } = require('./input')
const { ClosedPipe, Output } = require('./output')
const { Report } = require('./report')

/** @type {(bytes: number) => string} */
const megabytes = bytes => `${(bytes / 1e6).toFixed(0)} MB`

/** @type {(file: string, report: Report, output: Output) => void} */
function readFile(file, report, output) {
  const isTyped = file === '-' && isatty(0)
  if (isTyped) output.warn('Reading lines from the terminal. See --help.')
  const chunks = readChunks(file, (done, size) => {
    const total = () => (size >= done ? ` of ${megabytes(size)} (${Math.floor((100 * done) / size)}%)` : '')
    if (!isTyped) output.showProgress(() => `Read ${megabytes(done)}${total()}`)
  })
  report.startFile(file)
  for (const block of toBlocks(toUtf8(chunks), Boolean(report.flags.find))) {
    report.addBlock(block)
    // The next read may wait for long, as after `tail -f`.
    output.flush()
  }
}

/** @type {(args: string[], output: Output) => number} */
function run(args, output) {
  const { flags, urls } = readArguments(args)
  if (flags.help || flags.version) {
    output.add(flags.help ? HELP : `${require('../../package.json').version}\n`)
    return 0
  }
  const report = new Report(flags, compilePolicy(flags), output)
  for (const url of urls) report.addArgument(url)
  if (urls.length === 0) for (const file of flags.file ?? ['-']) readFile(file, report, output)
  if (flags.count) report.printTotals()
  return Number(flags.find ? report.links === 0 : report.refused > 0)
}

/** @type {(args: string[]) => number} Gives the exit status. */
function main(args) {
  const output = new Output()
  try {
    const status = run(args, output)
    output.flush()
    return status
  } catch (error) {
    if (error instanceof ClosedPipe) return 0
    if (!(error instanceof Failure)) throw error
    output.warn(`is-url-http: ${error.message}`)
    return 2
  } finally {
    output.clearProgress()
  }
}

module.exports = { main }
