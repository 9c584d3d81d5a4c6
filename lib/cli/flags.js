'use strict'

const { parseArgs } = require('node:util')
const { OPTIONS } = require('../option-table')
const { Failure } = require('./failure')
const { redactIfPassword } = require('./redact')

/** @import { Flag } from '../option-table' */

/** @type {(flag: Flag) => string} `port` for `--port LIST`. */
const nameOf = ({ usage }) => usage.slice('--'.length).split(' ')[0]

const POLICY_FLAGS = OPTIONS.flatMap(option => option.flags.map(flag => ({ ...flag, name: nameOf(flag), option })))

/** A blocked site's subdomains are its own, but an allowed site's may be anybody's. */
const LIST_FLAGS = [
  { name: 'allow-list', option: 'allowHosts', subdomains: false },
  { name: 'block-list', option: 'blockHosts', subdomains: true }
]

/** @type {(mode: string | undefined) => string} The lines of --help for the options of that mode, or of none. */
const helpFor = mode =>
  POLICY_FLAGS.filter(({ option }) => option.modes[0] === mode)
    .map(({ usage, help }) => `      ${usage.length > 20 ? `${usage}\n${''.padEnd(26)}` : usage.padEnd(20)} ${help}`)
    .join('\n')

const HELP = `Usage: is-url-http [options] [URL...]

Prints the http(s) URLs among its arguments, or else among the lines of each
--file or of standard input.

  -f, --file FILE          Read this file; - is standard input. May be repeated.
      --encoding LABEL     The files' encoding, if not UTF-8 or UTF-16.
      --column NAME|NUMBER Read CSV or TSV, judge this column, and print whole rows.
      --delimiter CHAR     What separates cells, if it is not detected.
      --invert             Print the refused lines instead.
      --normalize          Print each href.
      --clean              Print each href without its trackers.
      --key                Print each URL's key, for de-duplicating.
      --display            Print each URL as an address bar would show it.
      --json               Print one JSON result a line, with input and line.
      --count              Print only the totals.
      --find               Print the links in free text.
  -h, --help
      --version

Policy. A LIST has commas between its items, and its flag may be repeated.
${helpFor(undefined)}
      --allow-list FILE    Allow only the hosts in this file. Names are exact.
      --block-list FILE    Refuse the hosts in this file, and their subdomains.

With --find
${helpFor('find')}

With --clean or --key
${helpFor('clean')}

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
  encoding: VALUE,
  column: VALUE,
  delimiter: VALUE,
  'allow-list': LIST,
  'block-list': LIST,
  invert: SWITCH,
  normalize: SWITCH,
  clean: SWITCH,
  key: SWITCH,
  display: SWITCH,
  json: SWITCH,
  count: SWITCH,
  find: SWITCH,
  help: { ...SWITCH, short: 'h' },
  version: SWITCH
})

/** @typedef {ReturnType<typeof parse>['values'] & { refused?: boolean, unwrap?: boolean }} Flags */

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true })
  } catch (error) {
    throw new Failure(`${redactIfPassword(/** @type {Error} */ (error).message).split(/\.\s/)[0]}. See --help.`)
  }
}

/** @type {(label: string) => string} */
function readEncoding(label) {
  try {
    return new TextDecoder(label).encoding
  } catch {
    throw new Failure(`--encoding must be a label such as windows-1252 or shift_jis; got ${JSON.stringify(label)}`)
  }
}

/** @type {(written: string) => string} A tab is hard to type in a shell. */
function readDelimiter(written) {
  const delimiter = ['\\t', 'tab'].includes(written.toLowerCase()) ? '\t' : written
  if (!/^[\p{ASCII}]$/u.test(delimiter) || '"\r\n'.includes(delimiter)) {
    throw new Failure(`--delimiter must be one ASCII character, or tab; got ${JSON.stringify(written)}`)
  }
  return delimiter
}

/** @type {(flags: Record<string, any>, hasUrls: boolean) => void} */
function checkTogether(flags, hasUrls) {
  const forFiles = ['file', 'column', 'delimiter'].find(name => flags[name] !== undefined)
  if (hasUrls && forFiles) throw new Failure(`give URLs or --${forFiles}, not both`)
  const ofAccepted = ['normalize', 'clean', 'key', 'display', 'find'].find(name => flags[name])
  if (flags.invert && ofAccepted) throw new Failure(`--invert cannot go with --${ofAccepted}`)
  if (flags.delimiter !== undefined && flags.column === undefined && !flags.find) throw new Failure('--delimiter needs --column or --find')
  if (/^\s*0*\s*$/.test(flags.column)) throw new Failure('--column takes a name, or a number from 1')
  for (const { name, option } of POLICY_FLAGS) {
    const isIdle = flags[name] !== undefined && option.modes.length > 0 && !option.modes.some(mode => flags[mode])
    if (isIdle) throw new Failure(`--${name} needs --${option.modes.join(' or --')}`)
  }
  const files = [...LIST_FLAGS.flatMap(({ name }) => flags[name] ?? []), ...(hasUrls || flags.file?.every((/** @type {string} */ file) => file !== '-') ? [] : ['-'])]
  if (files.filter(file => file === '-').length > 1) throw new Failure('standard input cannot be both a host list and the input')
}

/** @type {(args: string[]) => { flags: Flags, urls: string[] }} */
function readArguments(args) {
  const { values: flags, positionals: urls } = parse(args)
  checkTogether(flags, urls.length > 0)
  if (flags.encoding !== undefined) flags.encoding = readEncoding(flags.encoding)
  if (flags.delimiter !== undefined) flags.delimiter = readDelimiter(flags.delimiter)
  return { flags, urls }
}

module.exports = { HELP, LIST_FLAGS, POLICY_FLAGS, readArguments }
