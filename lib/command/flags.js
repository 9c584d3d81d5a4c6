'use strict'

const fs = require('node:fs')
const { parseArgs } = require('node:util')
const { calls } = require('../engine/calls')
const { OPTIONS } = require('../policy/option-table')
const { Failure } = require('./failure')

/**
 * `port` for `--port LIST`.
 * @type {(flag: { usage: string }) => string}
 */
const nameOf = ({ usage }) => usage.slice('--'.length).split(' ')[0]

const POLICY_FLAGS = OPTIONS.flatMap(option => option.flags.map(flag => ({ ...flag, name: nameOf(flag), option })))

const LIST_FLAGS = [
  { name: 'allow-list', option: 'allowHosts', use: 'allow' },
  { name: 'block-list', option: 'blockHosts', use: 'block' }
]

/** The command's own flags, by their usage. */
const OWN_FLAGS = {
  input: {
    '--file FILE...': 'Read these files. Use - for standard input. Short: -f.',
    '--encoding LABEL':
      "The files' encoding, such as windows-1252. The default is UTF-8. A byte order mark overrides both.",
    '--find': 'Treat the input as text, and print the links in it. Add --normalize to print them as full URLs.'
  },
  table: {
    '--column NAME|NUMBER': 'Check the URL in this column, and print the rows that pass. The first column is number 1.',
    '--delimiter CHAR': 'The character between cells, or the word tab. By default it is detected.',
    '--header': 'The file has a header row. By default this is detected.',
    '--no-header': 'The file has no header row.',
    '--only-cell': 'Print only the checked cell, without quotes, and leave out the header.'
  },
  output: {
    '--invert': 'Print the refused lines instead of the accepted ones.',
    '--normalize': 'Print each URL in its standard form.',
    '--clean': 'Print each URL without its tracking parameters.',
    '--key': "Print each URL's key, which is the same for duplicates.",
    '--display': 'Print each URL as an address bar would show it.',
    '--host': "Print each URL's host name.",
    '--site': "Print each URL's site, such as example.co.uk for www.example.co.uk.",
    '--unique':
      'Leave out URLs whose key has been seen before. A key ignores the scheme, www. and trackers. ' +
      'With --host or --site, print each host or site once.',
    '--json': 'Print a JSON object for each line, which says whether it was accepted, and if not, why.',
    '--count': 'Print only how many were accepted and refused.'
  },
  lists: {
    '--allow-list FILE': 'Accept only the hosts in this file. A name there does not cover its subdomains.',
    '--block-list FILE': 'Refuse the hosts in this file, and their subdomains.'
  },
  other: {
    '--help': 'Print this help. Short: -h.',
    '--version': 'Print the version. The dates of the built-in data go to standard error.'
  }
}

/** The width of the first column of --help. */
const USAGE_WIDTH = 20
const NEXT_HELP_LINE = `\n  ${' '.repeat(USAGE_WIDTH)} `
/** As many words as fit in the second column, on a terminal of 80 columns. */
const WORDS_OF_A_LINE = /\S.{0,56}(?= |$)/g

/**
 * If the usage overflows its column, the help starts on the next line.
 * @type {(usage: string, help: string) => string}
 */
function helpLine(usage, help) {
  const wrapped = help.match(WORDS_OF_A_LINE)?.join(NEXT_HELP_LINE)
  if (usage.length > USAGE_WIDTH) return `  ${usage}${NEXT_HELP_LINE}${wrapped}`
  return `  ${usage.padEnd(USAGE_WIDTH)} ${wrapped}`
}

/** @type {(flags: Record<string, string>) => string} */
const helpLines = flags =>
  Object.entries(flags)
    .map(([usage, help]) => helpLine(usage, help))
    .join('\n')

/**
 * The lines of --help for the options of that mode, or of none.
 * @type {(mode: string | undefined) => string}
 */
function helpFor(mode) {
  const flags = POLICY_FLAGS.filter(({ option }) => option.modes[0] === mode)
  return helpLines(Object.fromEntries(flags.map(({ usage, help }) => [usage, help])))
}

const HELP = `Usage: is-url-http [options] [URL...]

Checks http(s) URLs, and prints those that pass. Give it URLs as arguments, or
one on each line of a file or of standard input.

  is-url-http https://example.com https://example.con
  is-url-http --network public --file urls.txt
  is-url-http --column website --clean --unique --file partners.csv
  is-url-http --find --file page.html

General
${helpLines({ ...OWN_FLAGS.input, ...OWN_FLAGS.other })}

CSV and TSV files
${helpLines(OWN_FLAGS.table)}

What to print
${helpLines(OWN_FLAGS.output)}

Which URLs to accept
${helpFor(undefined)}
${helpLines(OWN_FLAGS.lists)}

With --find
${helpFor('find')}

With --clean, --key or --unique
${helpFor('clean')}

To give a LIST, separate its items with commas, or repeat the flag. In a list of
hosts, =example.com means that host alone, *.example.com means its subdomains,
and .example.com means both. A plain example.com blocks both, but allows only
that host. You can also list an IP address, a CIDR block, or a URL such as
https://example.com:8443/docs. --protect-host takes only plain names.

The exit status is 0 if every URL was accepted, and 1 if any was refused. With
--find, it is 0 if a link was found, and 1 if not. It is 2 for an error.
`

/** @type {(usage: string) => { type: 'boolean' | 'string', multiple: boolean }} */
const kindOf = usage => ({ type: usage.includes(' ') ? 'string' : 'boolean', multiple: / (?:LIST|FILE)/.test(usage) })

const USAGES = [...POLICY_FLAGS.map(flag => flag.usage), ...Object.values(OWN_FLAGS).flatMap(Object.keys)]
/** @type {NonNullable<import('node:util').ParseArgsConfig['options']>} */
const FLAGS = Object.fromEntries(USAGES.map(usage => [nameOf({ usage }), kindOf(usage)]))
FLAGS.file.short = 'f'
FLAGS.help.short = 'h'
FLAGS.encoding.default = 'utf-8'

/**
 * The value of each flag that was given, by the flag's name.
 * @typedef {{ file?: string[], column?: string, delimiter?: string, encoding: string } & Record<string, any>} Flags
 */

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true, tokens: true })
  } catch (error) {
    const { message } = /** @type {Error} */ (error)
    const [firstSentence] = calls.withoutPassword(message).split(/\.\s/)
    throw new Failure(`${firstSentence}. See --help.`)
  }
}

/**
 * Takes `tab` or `\t` for a tab, which is hard to type in a shell.
 * @type {(written: string) => string}
 */
function readDelimiter(written) {
  const delimiter = ['\\t', 'tab'].includes(written.toLowerCase()) ? '\t' : written
  if (!/^[\p{ASCII}]$/u.test(delimiter) || '"\r\n'.includes(delimiter)) {
    throw new Failure(`--delimiter must be one ASCII character, or tab; got ${JSON.stringify(written)}`)
  }
  return delimiter
}

/** @type {(file: string) => string | undefined} */
function namedDelimiter(file) {
  if (/\.tsv(?:\.gz)?$/i.test(file)) return '\t'
  return /\.csv(?:\.gz)?$/i.test(file) ? ',' : undefined
}

/** @type {(file: string, flags: Flags) => boolean} */
const isTable = (file, flags) => (flags.column ?? flags.delimiter ?? namedDelimiter(file)) !== undefined

const NOTATIONS = {
  html: /\.(?:[sx]?html?|xml|svg|rss|atom|opml)$/i,
  json: /\.(?:(?:nd|geo)?json|jsonl|har|ipynb)$/i,
  markdown: /\.(?:mdx?|markdown)$/i
}

/**
 * The notation of a file's escapes, by its name: `html` for `a.xml.gz`.
 * @type {(file: string) => string | undefined}
 */
function notationOf(file) {
  const name = file.replace(/\.gz$/i, '')
  const [notation] = Object.entries(NOTATIONS).find(([, ending]) => ending.test(name)) ?? []
  return notation
}

/**
 * The files that hold host lists.
 * @type {(flags: Flags) => string[]}
 */
const listFiles = flags => LIST_FLAGS.flatMap(({ name }) => flags[name] ?? [])

/**
 * Throws if the arguments do not go together.
 * @type {(flags: Flags, urls: string[], files: string[]) => void}
 */
function checkTogether(flags, urls, files) {
  /** @type {(...names: string[]) => string | undefined} */
  const firstGiven = (...names) => names.find(name => flags[name] !== undefined)
  const tableFlag = firstGiven('header', 'no-header', 'only-cell')
  const fileFlag = firstGiven('file', 'column', 'delimiter') ?? tableFlag
  if (urls.length > 0 && fileFlag) {
    throw new Failure(`give URLs or --${fileFlag}, not both. The name of a file goes after --file.`)
  }
  const flagForAccepted = firstGiven('normalize', 'clean', 'key', 'display', 'host', 'site', 'find')
  if (flags.invert && flagForAccepted) throw new Failure(`--invert cannot go with --${flagForAccepted}`)
  if (flags.delimiter !== undefined && flags.column === undefined && !flags.find) {
    throw new Failure('--delimiter needs --column or --find')
  }
  if (tableFlag && !files.every(file => isTable(file, flags))) throw new Failure(`--${tableFlag} needs --column`)
  const isColumnBlankOrZero = /^\s*0*\s*$/.test(String(flags.column))
  if (isColumnBlankOrZero) throw new Failure('--column takes a name, or a number from 1')
  if (flags['no-header'] && flags.header) throw new Failure('--no-header cannot go with --header')
  if (flags['no-header'] && /\D/.test(flags.column ?? '')) {
    throw new Failure('with --no-header, --column takes a number')
  }
  for (const { name, option } of POLICY_FLAGS) {
    if (flags[name] === undefined || option.modes.length === 0) continue
    const hasItsMode = option.modes.some(mode => flags[mode])
    if (!hasItsMode) throw new Failure(`--${name} needs --${option.modes.join(' or --')}`)
  }
  const usesOfStandardInput = [...listFiles(flags), ...new Set(files)].filter(file => file === '-').length
  if (usesOfStandardInput > 1) throw new Failure('standard input cannot be both a host list and the input')
}

/**
 * `parseArgs` would keep the last value, and drop the others with no word.
 * @type {(names: string[]) => void}
 */
function checkNotRepeated(names) {
  const single = names.filter(name => FLAGS[name].type === 'string' && !FLAGS[name].multiple)
  const repeated = single.find((name, index) => single.indexOf(name) < index)
  if (repeated) throw new Failure(`--${repeated} takes one value, and was given twice`)
}

/**
 * Either `urls` or `files` is empty.
 * @type {(args: string[]) => { flags: Flags, urls: string[], files: string[] }}
 */
function readArguments(args) {
  const { values, tokens } = parse(args)
  checkNotRepeated(tokens.flatMap(token => (token.kind === 'option' ? [token.name] : [])))
  const flags = /** @type {Flags} */ (values)
  /** @type {string[]} */
  const urls = []
  /** @type {string[]} */
  const files = []
  for (const token of tokens) {
    if (token.kind === 'option' && token.name === 'file') files.push(String(token.value))
    if (token.kind !== 'positional') continue
    if (files.length > 0 && token.value !== '-' && !fs.existsSync(token.value)) {
      const advice = /^(?:https?:|www\.)|:\/\//i.test(token.value) ? ' Give URLs or --file, not both.' : ''
      throw new Failure(`cannot read ${calls.withoutPassword(token.value)}: no such file.${advice}`)
    }
    // An argument after --file is another file, because a shell expands `-f *.csv` to `-f a.csv b.csv`.
    const list = files.length > 0 ? files : urls
    list.push(token.value)
  }
  if (files.length > 0) flags.file = files
  else if (urls.length === 0) files.push('-')
  checkTogether(flags, urls, files)
  if (!calls.isEncoding(flags.encoding)) {
    const got = JSON.stringify(flags.encoding)
    throw new Failure(`--encoding must be a label such as windows-1252, shift_jis or euc-kr; got ${got}`)
  }
  if (flags.delimiter !== undefined) flags.delimiter = readDelimiter(flags.delimiter)
  return { flags, urls, files }
}

module.exports = {
  HELP,
  LIST_FLAGS,
  POLICY_FLAGS,
  isTable,
  listFiles,
  namedDelimiter,
  notationOf,
  readArguments
}
