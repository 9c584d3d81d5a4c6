'use strict'

// The command's parts, in this process, where the chunks can be chosen. The core holds one run at a time.

const { toUtf8 } = require('../../lib/command/encoding')
const { Failure } = require('../../lib/command/failure')
const { Report } = require('../../lib/command/report')
const { Run } = require('../../lib/command/run')
const { inspectTable } = require('../../lib/command/table-layout')
const { DEFAULT_POLICY } = require('../../lib/policy/compiled')

// A terminal needs a record of each line, so there the core leaves out its fast path.
exports.runInProcess = async (chunks, flags, { options = {}, isTerminal = false, limit } = {}) => {
  const [parts, warnings] = [[], []]
  const add = part => parts.push(Buffer.from(part))
  const output = { isTerminal, add, addBytes: add, printRow: add, endLine() {}, warn: line => warnings.push(line) }
  const report = new Report({ ...flags, refused: options.refused && flags.find }, output, false)
  const policy = DEFAULT_POLICY.derive(new Map(Object.entries(options)))
  const text = await toUtf8(chunks)
  let failure
  try {
    const { layout, chunks: all } = flags.column ? await inspectTable(text.chunks, flags) : text
    report.startFile('-', text, layout)
    await new Run(report, policy, limit).readFile(all, layout)
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    failure = error.message
  }
  const { batched, ...totals } = report.totals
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
