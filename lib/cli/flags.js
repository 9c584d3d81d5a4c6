'use strict'

const { parseArgs } = require('node:util')
const { DEFAULT_POLICY } = require('../compiled-policy')
const { OPTIONS } = require('../option-table')
const { Failure } = require('./failure')

/** @import { Flag, Option } from '../option-table' */

/** @type {(flag: Flag) => string} `port` for `--port LIST`. */
const nameOf = ({ usage }) => usage.slice('--'.length).split(' ')[0]

const POLICY_FLAGS = OPTIONS.flatMap(option => option.flags.map(flag => ({ ...flag, name: nameOf(flag), option })))

const HELP = `Usage: is-url-http [options] [URL...]

Prints the http(s) URLs among its arguments, or else among the lines of each
--file or of standard input.

  -f, --file FILE          Read this file; - is standard input. May be repeated.
      --invert             Print the refused lines instead.
      --normalize          Print each href.
      --json               Print one JSON result a line, with input and line.
      --count              Print only the totals.
      --find               Print the links in free text.
  -h, --help
      --version

Policy. A LIST has commas between its items, and its flag may be repeated.
${POLICY_FLAGS.map(({ usage, help }) => `      ${usage.padEnd(20)} ${help}`).join('\n')}

Exit status: 0 if all were accepted (with --find, if some were found), 1 if not,
2 for a usage or read error.
`

const SWITCH = /** @type {const} */ ({ type: 'boolean' })
const VALUE = /** @type {const} */ ({ type: 'string' })
const LIST = /** @type {const} */ ({ type: 'string', multiple: true })

const FLAGS = /** @type {const} */ ({
  ...Object.fromEntries(
    POLICY_FLAGS.map(({ name, sets, option }) => [name, sets !== undefined ? SWITCH : option.type.endsWith('list') ? LIST : VALUE])
  ),
  file: { ...LIST, short: 'f' },
  invert: SWITCH,
  normalize: SWITCH,
  json: SWITCH,
  count: SWITCH,
  find: SWITCH,
  help: { ...SWITCH, short: 'h' },
  version: SWITCH
})

/** @typedef {ReturnType<typeof parse>['values']} Flags */

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true })
  } catch (error) {
    throw new Failure(`${/** @type {Error} */ (error).message.split(/\.\s/)[0]}. See --help.`)
  }
}

/** @type {(args: string[]) => { flags: Flags, urls: string[] }} */
function readArguments(args) {
  const { values: flags, positionals: urls } = parse(args)
  if (flags.file && urls.length > 0) throw new Failure('give URLs or --file, not both')
  if (flags.invert && (flags.normalize || flags.find)) throw new Failure('--invert cannot go with --normalize or --find')
  return { flags, urls }
}

/** @type {(option: Option, given: string[]) => unknown[]} */
function readList({ type }, given) {
  const items = given.join().split(',').map(item => item.trim())
  return items.map(item => (type === 'number list' && /^\d+$/.test(item) ? Number(item) : item))
}

/** @type {(flags: Record<string, unknown>) => import('../compiled-policy').CompiledPolicy} */
function compilePolicy(flags) {
  const given = POLICY_FLAGS.filter(({ name }) => flags[name] !== undefined)
  const options = new Map()
  for (const { name, sets, option } of given) {
    if (option.modes.length > 0 && !option.modes.some(mode => flags[mode])) {
      throw new Failure(`--${name} needs --${option.modes.join(' or --')}`)
    }
    const value = flags[name]
    options.set(option.name, Array.isArray(value) ? readList(option, value) : (sets ?? value))
  }
  try {
    return DEFAULT_POLICY.derive(options)
  } catch (error) {
    /** @type {(_: string, name: string) => string} */
    const asFlag = (_, name) => `--${given.find(({ option }) => option.name === name)?.name}`
    throw new Failure(/** @type {Error} */ (error).message.replace(/^Option (\w+)/, asFlag))
  }
}

module.exports = { HELP, compilePolicy, readArguments }
