'use strict'

// This must come before anything loads the engine.
require('../engine/wasm/embedded').includeCommand(() => require('../../npm/wasm-command'))

const { isatty } = require('node:tty')
const { calls } = require('../engine/calls')
const { Failure, isOutOfMemory } = require('./failure')
const { HELP, listFiles, readArguments } = require('./flags')
const { fileHint } = require('./hints')
const { checkNotOutput, withChunks } = require('./input')
const { ClosedPipe, Output } = require('./output')
const { compilePolicy } = require('./policy')
const { Run } = require('./run')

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

/** @type {(file: string, run: Run) => Promise<void>} */
function readFile(file, run) {
  const { output } = run
  const isTyped = file === '-' && isatty(0)
  if (isTyped) output.warn('Reading lines from the terminal. See --help.')
  return withChunks(
    file,
    chunks => run.readFile(file, chunks),
    isTyped ? undefined : (done, size) => output.showProgress(() => describeProgress(done, size))
  )
}

/** @type {(url: string, run: Run) => void} */
function readArgument(url, run) {
  const before = run.totals
  run.readArgument(url)
  const after = run.totals
  const hasLinks = after.links !== before.links
  if (hasLinks) return
  const isRefused = after.accepted === before.accepted
  const hint = fileHint(url, isRefused, '--file')
  if (hint) run.output.warn(calls.withoutPassword(hint))
}

/** @type {(args: string[], output: Output) => Promise<number>} */
async function runCommand(args, output) {
  const { flags, urls, files } = readArguments(args)
  if (flags.help) {
    output.print(Buffer.from(HELP))
    return 0
  }
  if (flags.version) {
    output.print(Buffer.from(`${require('../../package.json').version}\n`))
    // Standard output stays the bare version, which scripts read.
    output.warn(`Built with ${require('../../npm/data')}`)
    return 0
  }
  for (const file of [...files, ...listFiles(flags)]) checkNotOutput(file)
  const policy = await compilePolicy(flags, message => output.warn(message))
  const run = new Run(flags, policy, output, { hasArguments: urls.length > 0 })
  for (const url of urls) readArgument(url, run)
  for (const file of files) await readFile(file, run)
  run.finish()
  const isSuccess = flags.find ? run.totals.links > 0 : run.totals.refused === 0
  return isSuccess ? 0 : 1
}

/**
 * Gives the exit status.
 * @type {(args: string[]) => Promise<number>}
 */
async function main(args) {
  const output = new Output()
  try {
    return await runCommand(args, output)
  } catch (error) {
    if (error instanceof ClosedPipe) return 0
    // Left uncaught, any other error would exit with 1, which means "some were refused".
    const { message, stack } = /** @type {Error} */ (error)
    const unexpected = isOutOfMemory(error) ? 'there is not enough memory for this input.' : stack
    output.warn(`is-url-http: ${error instanceof Failure ? message : unexpected}`)
    return 2
  } finally {
    output.clearProgress()
  }
}

module.exports = { main }
