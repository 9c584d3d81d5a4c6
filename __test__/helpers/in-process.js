'use strict'

// The command's parts, in this process, where the chunks can be chosen. The core holds one run at a time.

const { Failure } = require('../../lib/command/failure')
const { Run } = require('../../lib/command/run')
const { DEFAULT_POLICY } = require('../../lib/policy/compiled')

// For a terminal the core leaves out its fast path. `onPrint` sees each piece of the output as it comes.
exports.runInProcess = async (chunks, flags, { options = {}, isTerminal = false, limit, file = '-', onPrint } = {}) => {
  const [parts, warnings] = [[], []]
  function print(bytes) {
    parts.push(Buffer.from(bytes))
    onPrint?.(String(bytes))
  }
  const output = { isTerminal, print, warn: line => warnings.push(line) }
  const policy = DEFAULT_POLICY.derive(new Map(Object.entries(options)))
  const allFlags = options.refused && flags.find ? { ...flags, refused: true } : flags
  const run = new Run({ encoding: 'utf-8', ...allFlags }, policy, output, { hasArguments: false, limit })
  let failure
  try {
    await run.readFile(file, chunks)
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    failure = error.message
  }
  const { batched, ...totals } = run.totals
  // Latin-1 keeps every byte.
  return { seen: { out: Buffer.concat(parts).toString('latin1'), warnings, failure, ...totals }, batched }
}

exports.inChunks = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => bytes.subarray(index * size, (index + 1) * size))

exports.parseOut = ({ out }) =>
  Buffer.from(out, 'latin1')
    .toString()
    .split('\n')
    .slice(0, -1)
    .map(line => JSON.parse(line))
