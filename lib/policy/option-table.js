'use strict'

// Every option of a policy. Validation, the command's flags and its --help all come from this table.
// `src/options.rs` has the same names, and the core judges the values.

/**
 * @typedef {object} Flag
 * @property {string} usage As --help shows it: `--strict`, `--base URL` or `--port LIST`.
 * @property {string} help
 * @property {boolean} [sets] The option's value, for a flag that takes none.
 */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {'choice' | 'url' | 'string list' | 'number list'} type
 * @property {unknown[]} choices Every value, for a choice.
 * @property {string} expected Completes "must be".
 * @property {Flag[]} flags
 * @property {string[]} modes The command's flags, one of which must go with this option's. Empty if it always applies.
 */

/** @type {(name: string, choices: unknown[], ...flags: Flag[]) => Option} */
function choice(name, choices, ...flags) {
  const shown = choices.map(value => JSON.stringify(value))
  return {
    name,
    type: 'choice',
    choices,
    expected: `${shown.slice(0, -1).join(', ')} or ${shown.at(-1)}`,
    flags,
    modes: []
  }
}

/** @type {(name: string, type: Option['type'], expected: string, flag: Flag) => Option} */
const typed = (name, type, expected, flag) => ({ name, type, choices: [], expected, flags: [flag], modes: [] })

/** @type {(usage: string, help: string, sets?: boolean) => Flag} */
const flag = (usage, help, sets) => ({ usage, help, sets })

/** @type {(modes: string[], ...options: Option[]) => Option[]} */
const onlyFor = (modes, ...options) => options.map(option => ({ ...option, modes }))

const BOOLEAN = [true, false]
const PARAM_NAMES = 'a list of parameter names, each of which may end in *'
const SITE_PARAM_NAMES = `${PARAM_NAMES}, and may follow a domain, as in "example.com?user_id"`
const HOST_ENTRIES =
  'a list of hosts, *.subdomains, .domains, addresses and CIDR blocks, ' +
  'each of which may have a scheme, a port and a path'

/** @type {Option[]} */
const OPTIONS = [
  typed(
    'base',
    'url',
    'an http(s) URL within the length limit',
    flag('--base URL', 'Resolve relative links against this URL.')
  ),
  choice(
    'defaultScheme',
    ['http', 'https'],
    flag('--default-scheme SCHEME', 'Add this scheme, http or https, to a URL that has none.')
  ),
  typed(
    'schemes',
    'string list',
    'a list of "http", "https" or both',
    flag('--scheme LIST', 'Accept only these schemes: http, https or both.')
  ),
  choice('credentials', BOOLEAN, flag('--credentials', 'Accept URLs that have a user name or password.', true)),
  {
    ...choice(
      'hosts',
      ['well-formed', 'any'],
      flag('--hosts any', 'Accept any host name, such as intranet or printer.local.')
    ),
    expected: '"well-formed" or "any" (to refuse private addresses, set network to "public")'
  },
  typed(
    'extraTlds',
    'string list',
    'a list of single labels, without dots',
    flag('--extra-tld LIST', 'Also accept these top-level domains, such as onion.')
  ),
  choice(
    'spaces',
    BOOLEAN,
    flag('--spaces', 'Accept URLs with white space inside. With --base, this is the default.', true),
    flag('--no-spaces', 'Refuse them, even with --base.', false)
  ),
  choice(
    'strict',
    BOOLEAN,
    flag('--strict', 'Refuse URLs with mistakes that a browser would repair, such as a backslash.', true)
  ),
  typed(
    'ports',
    'number list',
    'a list of whole numbers from 0 to 65535',
    flag('--port LIST', 'Accept only these ports.')
  ),
  typed('allowHosts', 'string list', HOST_ENTRIES, flag('--allow-host LIST', 'Accept only these hosts.')),
  typed(
    'blockHosts',
    'string list',
    HOST_ENTRIES,
    flag('--block-host LIST', 'Refuse these hosts, and their subdomains.')
  ),
  typed(
    'trustHosts',
    'string list',
    HOST_ENTRIES,
    flag('--trust-host LIST', 'Also accept these private services, such as http://billing:3000.')
  ),
  choice(
    'network',
    ['any', 'public'],
    flag('--network public', 'Refuse private addresses and local names. Without it, 127.0.0.1 is accepted.')
  ),
  typed(
    'allowAddresses',
    'string list',
    'a list of addresses and CIDR blocks',
    flag('--allow-address LIST', 'Accept these IP addresses or CIDR blocks in spite of --network public.')
  ),
  choice(
    'lookalikes',
    BOOLEAN,
    flag('--no-lookalikes', 'Refuse hosts that mix scripts or imitate Latin letters.', false)
  ),
  typed(
    'protectHosts',
    'string list',
    'a list of host names',
    flag('--protect-host LIST', 'Refuse hosts that imitate these, as examp1e.com imitates example.com.')
  ),
  choice(
    'unwrap',
    BOOLEAN,
    flag(
      '--unwrap',
      "Refuse a known redirect link, such as Google's, if its target is refused. " +
        '--clean and --key then print the target.',
      true
    )
  ),
  ...onlyFor(
    ['find'],
    choice(
      'schemeless',
      [...BOOLEAN, 'www', 'all'],
      flag('--no-schemeless', 'Find only links that start with http:// or https://.', false),
      flag(
        '--schemeless WHICH',
        'Which links to find when they have no scheme. "www" finds only names like www.example.com. "all" finds ' +
          'anything shaped like a domain, even README.md. The default, "true", finds example.com but not README.md.'
      )
    ),
    choice('refused', BOOLEAN, flag('--refused', 'Also print the links that are refused.', true)),
    typed(
      'escapes',
      'string list',
      'a list of "html", "json", "markdown" and "defanged"',
      flag(
        '--escapes LIST',
        "Decode these escapes: html, json, markdown, defanged or none. By default, the file's extension decides."
      )
    )
  ),
  ...onlyFor(
    ['clean', 'key', 'unique'],
    typed(
      'removeParams',
      'string list',
      SITE_PARAM_NAMES,
      flag('--remove-param LIST', 'Also remove these parameters, such as ref* or example.com?user_id.')
    ),
    typed('keepParams', 'string list', SITE_PARAM_NAMES, flag('--keep-param LIST', 'Never remove these parameters.')),
    typed('onlyParams', 'string list', PARAM_NAMES, flag('--only-param LIST', 'Keep only these parameters.')),
    choice('sortQuery', BOOLEAN, flag('--sort-query', 'Sort the query by name.', true)),
    choice('stripFragment', BOOLEAN, flag('--strip-fragment', 'Remove the fragment (the part after #).', true)),
    choice(
      'stripTrailingSlash',
      BOOLEAN,
      flag('--strip-trailing-slash', 'Remove slashes from the end of the path.', true)
    )
  )
]

module.exports = { OPTIONS }
