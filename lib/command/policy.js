'use strict'

// From the command's flags, and the host lists that they name, to a policy.

const { isUtf8 } = require('node:buffer')
const { DEFAULT_POLICY } = require('../policy/compiled')
const { parseHostList } = require('../functions/host-list')
const { toUtf8 } = require('./encoding')
const { Failure } = require('./failure')
const { LIST_FLAGS, POLICY_FLAGS } = require('./flags')
const { fileHint } = require('./hints')
const { nameOf, readChunks, unpacked } = require('./input')
const { redactIfPassword } = require('./redact')

/** @import { Option } from '../policy/option-table' */

/** @typedef {(message: string) => void} Warn */

/** @type {(option: Option, given: string[]) => (string | number)[]} */
function splitItems({ type }, given) {
  const items = given
    .join()
    .split(',')
    .map(item => item.trim())
  return items.map(item => (type === 'number list' && /^\d+$/.test(item) ? Number(item) : item))
}

/** @type {(file: string, encoding?: string) => Promise<string>} `--encoding` is of the input, so UTF-8 comes first. */
async function readText(file, encoding = 'utf-8') {
  const copies = []
  for await (const chunk of (
    await toUtf8(
      unpacked(
        readChunks(file, () => {}),
        file
      )
    )
  ).chunks)
    copies.push(Buffer.from(chunk))
  const bytes = Buffer.concat(copies)
  return new TextDecoder(isUtf8(bytes) ? 'utf-8' : encoding).decode(bytes, { stream: true })
}

/** @type {(file: string, use: string, encoding: string | undefined, warn: Warn) => Promise<string[]>} */
async function readHostList(file, use, encoding, warn) {
  const { hosts, skipped } = parseHostList(await readText(file, encoding), { use })
  // It is most often a failed download, and an empty block list would pass everything.
  if (hosts.length === 0 && skipped.length > 0)
    throw new Failure(`${nameOf(file)} is no host list: it gives no entry, and line ${skipped[0]} is not understood.`)
  if (skipped.length === 1) warn(`${nameOf(file)}: skipped 1 line that is no host entry: line ${skipped[0]}.`)
  else if (skipped.length > 1)
    warn(`${nameOf(file)}: skipped ${skipped.length} lines that are no host entries, first line ${skipped[0]}.`)
  else if (hosts.length === 0) warn(`${nameOf(file)} lists no host.`)
  return hosts
}

/** @type {(flags: Record<string, any>, warn: Warn) => Promise<import('../policy/compiled').CompiledPolicy>} */
async function compilePolicy(flags, warn) {
  const given = POLICY_FLAGS.filter(({ name }) => flags[name] !== undefined)
  const options = new Map()
  for (const { name, sets, option } of given) {
    if (options.has(option.name)) throw new Failure(`--${name} cannot go with another flag for the same option`)
    options.set(option.name, Array.isArray(flags[name]) ? splitItems(option, flags[name]) : (sets ?? flags[name]))
  }
  if (String(flags.escapes) === 'none') options.set('escapes', [])
  for (const { name, option, use } of LIST_FLAGS) {
    for (const entry of options.get(option) ?? []) {
      const hint = fileHint(entry, false, `--${name}`)
      if (hint) warn(hint)
    }
    for (const file of flags[name] ?? []) {
      options.set(option, (options.get(option) ?? []).concat(await readHostList(file, use, flags.encoding, warn)))
    }
  }
  try {
    return DEFAULT_POLICY.derive(options)
  } catch (error) {
    const {
      option: optionName,
      expected,
      shownValue
    } = /** @type {import('../policy/read-options').OptionError} */ (error)
    const flag = given.find(({ option }) => option.name === optionName)?.name
    if (flag === undefined) throw error
    // The value may be only a piece of a URL whose password has a comma.
    const written = String(flags[flag])
    throw new Failure(
      `--${flag} must be ${expected}; got ${redactIfPassword(written) === written ? shownValue : JSON.stringify(redactIfPassword(written))}`
    )
  }
}

module.exports = { compilePolicy }
