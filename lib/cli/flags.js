'use strict'

const { parseArgs } = require('node:util')
const { compile } = require('../options')
const { Failure } = require('./failure')

const HELP = `Usage: is-url-http [options] [URL...]

Prints the http(s) URLs among its arguments, or else among the lines of each
--file or of standard input.

  -f, --file FILE          Read this file; - is standard input. May be repeated.
      --invert             Print the refused lines instead.
      --normalize          Print each href.
      --json               Print one JSON result a line, with input and line.
      --count              Print only the totals.
      --find               Print the links in free text.
      --no-schemeless      With --find, only links that start with a scheme.
  -h, --help
      --version

Policy. A LIST has commas between its items, and its flag may be repeated.
      --base URL           Resolve relative input against this URL.
      --default-scheme S   Supply http or https where there is no scheme.
      --scheme LIST        Allow only these of http and https.
      --credentials        Allow a user name and password.
      --hosts any          Allow every host that parses.
      --extra-tld LIST     Allow these top-level domains too.
      --strict             Refuse input that the parser had to repair.
      --port LIST          Allow only these ports.
      --allow-host LIST    Allow only these hosts, *.wildcards and CIDR blocks.
      --block-host LIST    Refuse these.
      --network public     Refuse private addresses and local names.
      --allow-address LIST Exempt these addresses and blocks from --network.

Exit status: 0 if all were accepted (with --find, if some were found), 1 if not,
2 for a usage or read error.
`

const SWITCH = /** @type {const} */ ({ type: 'boolean' })
const VALUE = /** @type {const} */ ({ type: 'string' })
const LIST = /** @type {const} */ ({ type: 'string', multiple: true })

/** Each is its option's name in kebab case, and for a list in the singular. */
const POLICY_FLAGS = {
  base: VALUE,
  'default-scheme': VALUE,
  scheme: LIST,
  credentials: SWITCH,
  hosts: VALUE,
  'extra-tld': LIST,
  strict: SWITCH,
  port: LIST,
  'allow-host': LIST,
  'block-host': LIST,
  network: VALUE,
  'allow-address': LIST
}

const FLAGS = /** @type {const} */ ({
  ...POLICY_FLAGS,
  file: { ...LIST, short: 'f' },
  invert: SWITCH,
  normalize: SWITCH,
  json: SWITCH,
  count: SWITCH,
  find: SWITCH,
  'no-schemeless': SWITCH,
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
  if (flags['no-schemeless'] && !flags.find) throw new Failure('--no-schemeless needs --find')
  return { flags, urls }
}

/** @type {(flags: Record<string, unknown>) => import('../types').Handle} */
function compilePolicy(flags) {
  /** @type {Record<string, unknown>} */
  const options = {}
  /** @type {Record<string, string>} */
  const flagOf = {}
  for (const flag of Object.keys(POLICY_FLAGS).filter(name => flags[name] !== undefined)) {
    const value = flags[flag]
    const name = flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase())
    const option = Array.isArray(value) ? `${name}${name.endsWith('s') ? 'es' : 's'}` : name
    flagOf[option] = flag
    options[option] = Array.isArray(value) ? value.join().split(',').map(item => readItem(flag, item.trim())) : value
  }
  try {
    return compile(options)
  } catch (error) {
    throw new Failure(/** @type {Error} */ (error).message.replace(/^Option (\w+)/, (_, name) => `--${flagOf[name]}`))
  }
}

/** @type {(flag: string, item: string) => string | number} */
const readItem = (flag, item) => (flag === 'port' && /^\d+$/.test(item) ? Number(item) : item)

module.exports = { HELP, compilePolicy, readArguments }
