'use strict'

// From the command's flags, and the host lists that they name, to a policy.

const { calls } = require('../engine/calls')
const { ensureRoom, ensureRoomToDecode, extendAllowance } = require('../engine/memory-allowance')
const { DEFAULT_POLICY } = require('../policy/compiled')
const { parseHostList } = require('../functions/host-list')
const { Failure } = require('./failure')
const { LIST_FLAGS, POLICY_FLAGS } = require('./flags')
const { fileHint } = require('./hints')
const { nameOf, withChunks } = require('./input')

/** @import { Option } from '../policy/option-table' */
/** @import { OptionError } from '../policy/read-options' */

/** @typedef {(message: string) => void} Warn */

/** Room is asked for before more than this is read. Under a tight `ulimit`, a few megabytes can make V8 abort. */
const SMALL_LIST_BYTES = 2 ** 20

/** @type {(option: Option, given: string[]) => (string | number)[]} */
function splitItems({ type }, given) {
  const items = given
    .join()
    .split(',')
    .map(item => item.trim())
  return items.map(item => (type === 'number list' && /^\d+$/.test(item) ? Number(item) : item))
}

/** @type {(chunks: import('./input').Chunks) => Promise<Buffer>} */
async function collect(chunks) {
  const copies = []
  let size = 0
  let allowed = SMALL_LIST_BYTES
  for await (const chunk of chunks) {
    size += chunk.length
    if (size > allowed) allowed = extendAllowance(size)
    copies.push(Buffer.from(chunk))
  }
  ensureRoom(size)
  return Buffer.concat(copies)
}

/** @type {(file: string, use: string, encoding: string) => Promise<import('../../index').HostList>} */
async function parseFile(file, use, encoding) {
  const bytes = await withChunks(file, collect)
  ensureRoomToDecode(bytes.length)
  const { text, badLine } = calls.decodeList(bytes, encoding)
  if (badLine) throw new Failure(`${nameOf(file)}: line ${badLine} has NULs or invalid bytes. See --encoding.`)
  try {
    return parseHostList(text, { use })
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error)
    throw code === 'ERR_NOT_A_HOST_LIST' ? new Failure(`${nameOf(file)}: ${message}`) : error
  }
}

/** @type {(file: string, use: string, encoding: string, warn: Warn) => Promise<string[]>} */
async function readHostList(file, use, encoding, warn) {
  const { hosts, skipped } = await parseFile(file, use, encoding)
  if (skipped.length === 1) warn(`${nameOf(file)}: skipped 1 line that is no host entry: line ${skipped[0]}.`)
  else if (skipped.length > 1) {
    warn(`${nameOf(file)}: skipped ${skipped.length} lines that are no host entries, first line ${skipped[0]}.`)
  } else if (hosts.length === 0) warn(`${nameOf(file)} lists no host.`)
  return hosts
}

/** @type {(flags: Record<string, any>, warn: Warn) => Promise<import('../policy/compiled').CompiledPolicy>} */
async function compilePolicy(flags, warn) {
  const given = POLICY_FLAGS.filter(({ name }) => flags[name] !== undefined)
  const options = new Map()
  for (const { name, sets, option } of given) {
    if (options.has(option.name)) throw new Failure(`--${name} cannot go with another flag for the same option`)
    const value = flags[name]
    if (Array.isArray(value)) options.set(option.name, splitItems(option, value))
    else options.set(option.name, sets ?? option.choices.find(choice => String(choice) === value) ?? value)
  }
  if (String(flags.escapes) === 'none') options.set('escapes', [])
  // Else the title in `https://example.com/a | Title` would join the URL. But a page's own links may have spaces.
  if (!options.has('spaces') && !options.has('base') && !flags.find) options.set('spaces', false)
  for (const { name, option, use } of LIST_FLAGS) {
    for (const entry of options.get(option) ?? []) {
      const hint = fileHint(entry, false, `--${name}`)
      if (hint) throw new Failure(hint)
    }
    for (const file of flags[name] ?? []) {
      const earlierHosts = options.get(option) ?? []
      const listedHosts = await readHostList(file, use, flags.encoding, warn)
      options.set(option, earlierHosts.concat(listedHosts))
    }
  }
  try {
    return DEFAULT_POLICY.derive(options)
  } catch (error) {
    const { option: optionName, expected, shownValue } = /** @type {OptionError} */ (error)
    const flag = given.find(({ option }) => option.name === optionName)?.name
    if (flag === undefined) throw error
    // A list is split at commas, so `shownValue` may be the `https://me:pass` of `https://me:pass,word@example.com`,
    // which no longer looks like a password. So look for one in the flag's whole value.
    const written = String(flags[flag])
    const redacted = calls.withoutPassword(written)
    const shown = redacted === written ? shownValue : JSON.stringify(redacted)
    throw new Failure(`--${flag} must be ${expected}; got ${shown}`)
  }
}

module.exports = { compilePolicy }
