'use strict'

const { isatty } = require('node:tty')
const { checkUrl } = require('../functions')
const { toUtf8 } = require('./encoding')
const { Failure } = require('./failure')
const { HELP, isTable, listFiles, notationOf, readArguments } = require('./flags')
const { fileHint } = require('./hints')
const { checkNotOutput, nameOf, readChunks, unpacked } = require('./input')
const { ClosedPipe, Output } = require('./output')
const { compilePolicy } = require('./policy')
const { redactIfPassword } = require('./redact')
const { Report } = require('./report')
const { Run } = require('./run')
const { inspectTable } = require('./table-layout')

/** @type {(bytes: number) => string} */
const megabytes = bytes => `${(bytes / 1e6).toFixed(0)} MB`

/** @type {(file: string, stated: string | undefined, output: Output) => ReturnType<typeof toUtf8>} */
async function open(file, stated, output) {
  const isTyped = file === '-' && isatty(0)
  if (isTyped) output.warn('Reading lines from the terminal. See --help.')
  const chunks = readChunks(file, (done, size) => {
    // The next read may wait for long, as after `tail -f`.
    output.flush()
    const total = () => (size >= done ? ` of ${megabytes(size)} (${Math.floor((100 * done) / size)}%)` : '')
    if (!isTyped) output.showProgress(() => `Read ${megabytes(done)}${total()}`)
  })
  // Detecting the encoding would keep a short typed line waiting for the next.
  return toUtf8(unpacked(chunks, file), stated ?? (isTyped ? 'utf-8' : undefined))
}

/** @type {(file: string, run: Run) => Promise<void>} */
async function readFile(file, run) {
  const { flags, output } = run.report
  const text = await open(file, flags.encoding, output)
  const { layout, chunks } = !isTable(file, flags)
    ? { layout: undefined, chunks: text.chunks }
    : await inspectTable(text.chunks, flags).catch(error => {
        throw error instanceof Failure ? new Failure(`${nameOf(file)}: ${error.message}`) : error
      })
  run.report.startFile(file, text, layout)
  const header = layout?.guessedHeader
  const words = header?.cells[Number(layout?.column)]
  if (
    header &&
    !flags.find &&
    checkUrl(words, { base: flags.base, defaultScheme: flags['default-scheme'], hosts: 'any' }).ok
  ) {
    output.warn(
      run.report.atLine(
        header.line,
        `Took ${JSON.stringify(words)} as the header. If it is a URL, use --no-header; if not, --header.`
      )
    )
  }
  await run.readFile(chunks, layout, flags.find ? notationOf(file) : undefined)
}

/** @type {(url: string, run: Run) => void} */
function readArgument(url, run) {
  const before = run.report.totals
  run.readArgument(url)
  const { accepted, links } = run.report.totals
  const hint = links === before.links && fileHint(url, accepted === before.accepted, '--file')
  if (hint) run.report.output.warn(redactIfPassword(hint))
}

/** @type {(args: string[], output: Output) => Promise<number>} */
async function runCommand(args, output) {
  const { flags, urls, files } = readArguments(args)
  if (flags.help || flags.version) {
    output.add(flags.help ? HELP : `${require('../../package.json').version}\n`)
    // Standard output stays the bare version, which scripts read.
    if (!flags.help) output.warn(`Built with ${require('../../npm/data')}`)
    return 0
  }
  for (const file of [...files, ...listFiles(flags)]) checkNotOutput(file)
  const report = new Report(flags, output, urls.length > 0)
  const run = new Run(report, await compilePolicy(flags, message => output.warn(message)))
  for (const url of urls) readArgument(url, run)
  for (const file of files) await readFile(file, run)
  if (flags.count) report.printTotals()
  return Number(flags.find ? report.totals.links === 0 : report.totals.refused > 0)
}

/** @type {(args: string[]) => Promise<number>} Gives the exit status. */
async function main(args) {
  const output = new Output()
  try {
    const status = await runCommand(args, output)
    output.flush()
    return status
  } catch (error) {
    if (error instanceof ClosedPipe) return 0
    // Left uncaught, any other error would exit with 1, which means "some were refused".
    const { message, stack } = /** @type {Error} */ (error)
    output.warn(`is-url-http: ${error instanceof Failure ? message : stack}`)
    return 2
  } finally {
    output.clearProgress()
  }
}

module.exports = { main }
