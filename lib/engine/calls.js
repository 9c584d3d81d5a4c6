'use strict'

// The core's functions that go through the engine's two general calls. Only this file and `src/engine/shapes.rs` know
// how their arguments and results are written as text.

const { DEFAULT_HANDLE, vocabulary } = require('./core')
const { call, callWithBytes, numbers } = require('./index')

/** @import { Code, HostList, Scope } from '../../index' */
/** @import { Handle } from './types' */

const NO_BYTES = new Uint8Array(0)

/** @type {(names: string[], name: string) => number} */
function indexIn(names, name) {
  if (!names.includes(name)) throw new Error(`The engine has no function ${name}. Was it built from this version?`)
  return names.indexOf(name)
}

/**
 * Calls a function of `src/engine/text_functions.rs`.
 * @type {(name: string) => (text: string, policy?: Handle) => string | undefined}
 */
function textFunction(name) {
  const index = indexIn(vocabulary.functions, name)
  return (text, policy = DEFAULT_HANDLE) => call(text, policy, index)
}

/**
 * Calls a function of `src/engine/byte_functions.rs`, and gives how many bytes it has read and written.
 * @param {string} name
 * @returns {(input: Uint8Array, policy?: Handle, output?: Uint8Array) => { read: number, written: number }}
 */
function byteFunction(name) {
  const index = indexIn(vocabulary.byteFunctions, name)
  return (input, policy = DEFAULT_HANDLE, output = NO_BYTES) => {
    callWithBytes(input, policy, index, output)
    return { read: numbers[0], written: numbers[1] }
  }
}

/** @type {(name: string, value: unknown) => string} */
function field(name, value) {
  const text = `${value}`
  // What follows a line feed would be read as another field.
  if (text.includes('\n')) throw new Error(`The field ${name} of a call to the engine has a line feed`)
  return `${name}=${text}\n`
}

/**
 * Writes a request: a line for each field that is not `undefined`, an empty line, and the body.
 * @type {(fields: Record<string, string | number | boolean | undefined>, body?: string) => string}
 */
function request(fields, body = '') {
  let head = ''
  for (const name of Object.keys(fields)) {
    if (fields[name] !== undefined) head += field(name, fields[name])
  }
  return `${head}\n${body}`
}

/** @type {(text: string) => number} */
function countLineFeeds(text) {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

/**
 * For a function that always replies with text.
 * @type {(reply: string | undefined) => string}
 */
function readText(reply) {
  if (reply === undefined) throw new Error('The engine gave no reply')
  return reply
}

/** @type {(reply: string | undefined) => boolean} */
const readYesOrNo = reply => reply !== undefined

/** @type {(reply: string | undefined) => any} */
const readJson = reply => JSON.parse(readText(reply))

// URLs and hosts. Each gives `undefined` for input that is refused.

exports.cleanUrl = textFunction('cleanUrl')
exports.urlKey = textFunction('urlKey')
exports.displayUrl = textFunction('displayUrl')
exports.resolveBase = textFunction('resolveBase')
exports.addressScope = /** @type {(address: string) => Scope | undefined} */ (textFunction('addressScope'))
exports.testLines = byteFunction('testLines')

const isPublicHostname = textFunction('isPublicHostname')
/** @type {(host: string) => boolean} */
exports.isPublicHostname = host => readYesOrNo(isPublicHostname(host))

const parseHostList = textFunction('parseHostList')
/**
 * @param {{ text: string, use?: 'block' | 'allow', subdomains: boolean }} list
 * @param {(characters: number) => void} beforeSplitting Gets the reply's length, and may throw if it is too much.
 * @returns {HostList}
 */
exports.parseHostList = ({ text, use, subdomains }, beforeSplitting) => {
  const reply = readText(parseHostList(request({ use, subdomains }, text)))
  beforeSplitting(reply.length)
  const hosts = reply.split('\n')
  const skipped = readJson(hosts.pop())
  return { hosts, skipped }
}

const hasRoom = textFunction('hasRoom')
/** @type {(bytes: number) => boolean} */
exports.hasRoom = bytes => readYesOrNo(hasRoom(String(bytes)))

// Policies.

/** @typedef {string} OptionRequest An option and its value, ready to be set on any number of policies. */

/**
 * Why an option was not set: the index of an entry that is malformed, which is 0 for a value that is no list, or the
 * names of two options that cannot go together.
 * @typedef {{ badEntry: number } | { conflict: [string, string] }} OptionProblem
 */

/** @type {(reply: string | undefined) => OptionProblem | undefined} */
const readOptionProblem = reply => (reply === undefined ? undefined : readJson(reply))

/** @type {(name: string, value: string) => OptionRequest} */
exports.optionRequest = (name, value) => `${field('name', name)}\n${value}`

/**
 * Gives `undefined` if an entry has a line feed, which would make two entries of it.
 * @type {(name: string, entries: unknown[]) => OptionRequest | undefined}
 */
exports.listOptionRequest = (name, entries) => {
  // A list may be huge. Adding the head to the joined entries would make V8 copy them all again, and searching each
  // entry for a line feed would make it copy those that were built with `+`.
  const text = [field('name', name)].concat(/** @type {string[]} */ (entries), '').join('\n')
  // The field, the empty line and each entry end in one line feed each.
  return countLineFeeds(text) === 2 + entries.length ? text : undefined
}

const setOption = textFunction('setOption')
/** @type {(option: OptionRequest, policy: Handle) => OptionProblem | undefined} */
exports.setOption = (option, policy) => readOptionProblem(setOption(option, policy))

const setBase = textFunction('setBase')
/** @type {(base: string, policy: Handle) => OptionProblem | undefined} */
exports.setBase = (base, policy) => readOptionProblem(setBase(base, policy))

const shareOption = textFunction('shareOption')
/** @type {(option: { name: string, source: Handle }, policy: Handle) => OptionProblem | undefined} */
exports.shareOption = ({ name, source }, policy) => readOptionProblem(shareOption(request({ name, source }), policy))

const wrongPartOfEntry = textFunction('wrongPartOfEntry')
/**
 * For an entry that a list of hosts has refused: `port`, for example.
 * @type {(entry: string) => string}
 */
exports.wrongPartOfEntry = entry => readText(wrongPartOfEntry(entry))

const copyPolicy = textFunction('copyPolicy')
/** @type {(policy: Handle) => Handle} */
exports.copyPolicy = policy => Number(readText(copyPolicy('', policy)))

const releasePolicy = textFunction('releasePolicy')
/** @type {(policy: Handle) => void} */
exports.releasePolicy = policy => void releasePolicy('', policy)

const hasPaths = textFunction('hasPaths')
/** @type {(policy: Handle) => boolean} */
exports.hasPaths = policy => readYesOrNo(hasPaths('', policy))

const refusalMessage = textFunction('refusalMessage')
/** @type {(code: Code, policy: Handle) => string} */
exports.refusalMessage = (code, policy) => readText(refusalMessage(code, policy))

// The guard.

/** @typedef {{ protocol: string, host: string, port: string }} Endpoint Where a client asks to connect. */
/** @typedef {{ ok: false, code: Code }} Refusal */

const checkEndpoint = textFunction('checkEndpoint')
/** @type {(endpoint: Endpoint, policy: Handle) => { ok: true, host: string, port: number } | Refusal} */
exports.checkEndpoint = (endpoint, policy) => readJson(checkEndpoint(request(endpoint), policy))

const checkResolved = textFunction('checkResolved')
/** @type {(endpoint: Endpoint, address: string, policy: Handle) => { ok: true } | Refusal} */
exports.checkResolved = (endpoint, address, policy) => readJson(checkResolved(request(endpoint, address), policy))

const checkRequest = textFunction('checkRequest')
/** @type {(endpoint: Endpoint, target: string, policy: Handle) => { ok: true } | Refusal} */
exports.checkRequest = (endpoint, target, policy) => readJson(checkRequest(request(endpoint, target), policy))

const blockingEntry = textFunction('blockingEntry')
/**
 * The entry of `blockHosts` that refuses an endpoint, or an address that was found for it.
 * @type {(endpoint: Endpoint, address: string | undefined, policy: Handle) => string | undefined}
 */
exports.blockingEntry = (endpoint, address, policy) => blockingEntry(request(endpoint, address), policy)

// The command.

exports.hideCredentials = textFunction('hideCredentials')
exports.readArgument = byteFunction('readArgument')
exports.readSome = byteFunction('readSome')
exports.readLast = byteFunction('readLast')

const guessEncoding = byteFunction('guessEncoding')
/** @type {(sample: Uint8Array) => string} */
exports.guessEncoding = sample => {
  const label = new Uint8Array('utf-16le'.length)
  const { written } = guessEncoding(sample, DEFAULT_HANDLE, label)
  return String.fromCharCode(...label.subarray(0, written))
}

const skipSample = byteFunction('skipSample')
/**
 * Where the lines end that a table's layout is worked out from.
 * @type {(bytes: Uint8Array) => number}
 */
exports.sampleLength = bytes => skipSample(bytes).read

/** @typedef {{ line: number, isBlank: boolean, cells: string[] }} Row */

const splitRows = textFunction('splitRows')
/** @type {(table: { text: string, delimiter: number }) => Row[]} */
exports.splitRows = ({ text, delimiter }) => readJson(splitRows(request({ delimiter }, text)))

const startRun = textFunction('startRun')
/** @type {(settings: import('../command/records').Settings) => void} */
exports.startRun = settings => void startRun(request(settings))

/** @typedef {{ delimiter: number, width: number, column?: number, headRows: number }} TableLayout */

const startFile = textFunction('startFile')
/**
 * With no layout, the file is read as lines.
 * @type {(file: { layout?: TableLayout, tellsOfEscapes: boolean }) => void}
 */
exports.startFile = ({ layout, tellsOfEscapes }) => {
  const { delimiter, width, column, headRows } = layout ?? {}
  startFile(request({ delimiter, width, column, headRows, tellsOfEscapes }))
}

const takeRecords = textFunction('takeRecords')
/** @type {() => import('../command/records').Batch} */
exports.takeRecords = () => readJson(takeRecords(''))

const takePrinted = byteFunction('takePrinted')
/**
 * `room` must be as long as the last batch's `printedLength`.
 * @type {(room: Uint8Array) => void}
 */
exports.takePrinted = room => void takePrinted(NO_BYTES, DEFAULT_HANDLE, room)

// The data that the build writes out for plain JavaScript.

const tlds = textFunction('tlds')
/** @type {() => string[]} */
exports.tlds = () => readText(tlds('')).split(' ')

const unicodeVersion = textFunction('unicodeVersion')
/** @type {() => string} */
exports.unicodeVersion = () => readText(unicodeVersion(''))

const fromPunycode = textFunction('fromPunycode')
/**
 * Takes a label without its `xn--`.
 * @type {(encoded: string) => string}
 */
exports.fromPunycode = encoded => readText(fromPunycode(encoded))
