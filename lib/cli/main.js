'use strict'

const { isatty } = require('node:tty')
const { toUtf8 } = require('./encoding')
const { Failure } = require('./failure')
const { HELP, readArguments } = require('./flags')
const { nameOf, readChunks, unpacked } = require('./input')
const { readLines } = require('./lines')
const { ClosedPipe, Output } = require('./output')
const { compilePolicy } = require('./policy')
const { Report } = require('./report')
const { TableReader, inspectTable } = require('./table')

const TABLE_NAME = /\.[ct]sv(?:\.gz)?$/i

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

/** @type {(file: string, report: Report, tables: TableReader) => Promise<void>} */
async function readFile(file, report, tables) {
  const { flags, output } = report
  const text = await open(file, flags.encoding, output)
  report.startFile(file, text.encoding)
  const isStatedTable = flags.column !== undefined || flags.delimiter !== undefined
  if (!isStatedTable && !TABLE_NAME.test(file)) return readLines(text.chunks, report)

  const { layout, chunks } = await inspectTable(text.chunks, flags, file)
  if (layout === undefined || (!isStatedTable && layout.width === 1)) return readLines(chunks, report)
  if (!isStatedTable && !flags.find) throw new Failure(`${nameOf(file)} has ${layout.width} columns. Say which holds the URLs with --column.`)
  return tables.read(chunks, layout, text.hasMark && text.encoding === 'utf-8')
}

/** @type {(args: string[], output: Output) => Promise<number>} */
async function run(args, output) {
  const { flags, urls } = readArguments(args)
  if (flags.help || flags.version) {
    output.add(flags.help ? HELP : `${require('../../package.json').version}\n`)
    return 0
  }
  const report = new Report(flags, await compilePolicy(flags, message => output.warn(message)), output)
  const tables = new TableReader(report)
  for (const url of urls) report.addArgument(url)
  if (urls.length === 0) for (const file of flags.file ?? ['-']) await readFile(file, report, tables)
  if (flags.count) report.printTotals()
  return Number(flags.find ? report.links === 0 : report.refused > 0)
}

/** @type {(args: string[]) => Promise<number>} Gives the exit status. */
async function main(args) {
  const output = new Output()
  try {
    const status = await run(args, output)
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
