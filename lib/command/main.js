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

/** @import { Flags } from './flags' */
/** @import { Chunks } from './input' */
/** @import { Layout } from './table-layout' */

/** @type {(bytes: number) => string} */
const megabytes = bytes => `${(bytes / 1e6).toFixed(0)} MB`

/**
 * `size` is 0 where it is not known.
 * @type {(done: number, size: number) => string}
 */
function describeProgress(done, size) {
  if (size < done) return `Read ${megabytes(done)}`
  const percent = Math.floor((100 * done) / size)
  return `Read ${megabytes(done)} of ${megabytes(size)} (${percent}%)`
}

/** @type {(file: string, stated: string | undefined, output: Output) => ReturnType<typeof toUtf8>} */
async function open(file, stated, output) {
  const isTyped = file === '-' && isatty(0)
  if (isTyped) output.warn('Reading lines from the terminal. See --help.')
  const chunks = readChunks(file, (done, size) => {
    // The next read may wait for long, as after `tail -f`.
    output.flush()
    if (!isTyped) output.showProgress(() => describeProgress(done, size))
  })
  // Detecting the encoding would keep a short typed line waiting for the next.
  const defaultEncoding = isTyped ? 'utf-8' : undefined
  return toUtf8(unpacked(chunks, file), stated ?? defaultEncoding)
}

/**
 * A file of lines has no layout.
 * @type {(file: string, chunks: Chunks, flags: Flags) => ReturnType<typeof inspectTable>}
 */
async function inspectFile(file, chunks, flags) {
  if (!isTable(file, flags)) return { layout: undefined, chunks }
  try {
    return await inspectTable(chunks, flags)
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${nameOf(file)}: ${error.message}`) : error
  }
}

/**
 * Warns if the cell that was taken for a header could also be a URL, as `intranet` could under --default-scheme.
 * @type {(layout: Layout, report: Report) => void}
 */
function warnOfDoubtfulHeader({ guessedHeader, column }, report) {
  const { flags, output } = report
  if (!guessedHeader || flags.find) return
  const cell = guessedHeader.cells[Number(column)]
  const asUrl = checkUrl(cell, { base: flags.base, defaultScheme: flags['default-scheme'], hosts: 'any' })
  if (!asUrl.ok) return
  const message = `Took ${JSON.stringify(cell)} as the header. If it is a URL, use --no-header; if not, --header.`
  output.warn(report.atLine(guessedHeader.line, message))
}

/** @type {(file: string, run: Run) => Promise<void>} */
async function readFile(file, run) {
  const { flags, output } = run.report
  const text = await open(file, flags.encoding, output)
  const { layout, chunks } = await inspectFile(file, text.chunks, flags)
  run.report.startFile(file, text, layout)
  if (layout) warnOfDoubtfulHeader(layout, run.report)
  await run.readFile(chunks, layout, flags.find ? notationOf(file) : undefined)
}

/** @type {(url: string, run: Run) => void} */
function readArgument(url, run) {
  const before = run.report.totals
  run.readArgument(url)
  const after = run.report.totals
  const hasLinks = after.links !== before.links
  if (hasLinks) return
  const isRefused = after.accepted === before.accepted
  const hint = fileHint(url, isRefused, '--file')
  if (hint) run.report.output.warn(redactIfPassword(hint))
}

/** @type {(args: string[], output: Output) => Promise<number>} */
async function runCommand(args, output) {
  const { flags, urls, files } = readArguments(args)
  if (flags.help) {
    output.add(HELP)
    return 0
  }
  if (flags.version) {
    output.add(`${require('../../package.json').version}\n`)
    // Standard output stays the bare version, which scripts read.
    output.warn(`Built with ${require('../../npm/data')}`)
    return 0
  }
  for (const file of [...files, ...listFiles(flags)]) checkNotOutput(file)
  const report = new Report(flags, output, urls.length > 0)
  const run = new Run(report, await compilePolicy(flags, message => output.warn(message)))
  for (const url of urls) readArgument(url, run)
  for (const file of files) await readFile(file, run)
  if (flags.count) report.printTotals()
  const isSuccess = flags.find ? report.totals.links > 0 : report.totals.refused === 0
  return isSuccess ? 0 : 1
}

/**
 * Gives the exit status.
 * @type {(args: string[]) => Promise<number>}
 */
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
