'use strict'

// The core's functions that go through the engine's two general calls, apart from those of the command.

const {
  byteFunction,
  field,
  longTextFunction,
  readJson,
  readText,
  readYesOrNo,
  request,
  textFunction
} = require('./requests')

/** @import { Code, HostList, Scope } from '../../index' */
/** @import { Handle } from './types' */

/** @type {(text: string) => number} */
function countLineFeeds(text) {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

// URLs and hosts. Each gives `undefined` for input that is refused.

exports.cleanUrl = textFunction('cleanUrl')
exports.urlKey = textFunction('urlKey')
exports.displayUrl = textFunction('displayUrl')
exports.resolveBase = textFunction('resolveBase')
exports.addressScope = /** @type {(address: string) => Scope | undefined} */ (textFunction('addressScope'))
exports.testLines = byteFunction('testLines')

const isPublicHostname = textFunction('isPublicHostname')
/** @type {(host: string, policy: Handle) => boolean} */
exports.isPublicHostname = (host, policy) => readYesOrNo(isPublicHostname(host, policy))

const parseHostList = longTextFunction('parseHostList')
/**
 * Gives `undefined` if the reply would be longer than `longestReply`. Otherwise it tells the size of the list, which
 * `read` then makes.
 * @param {{ pieces: Iterable<string>, use: 'block' | 'allow', subdomains: boolean, longestReply: number }} list
 * @returns {{ hostCount: number, skippedLength: number, read(): HostList } | undefined}
 */
exports.parseHostList = ({ pieces, ...fields }) => {
  const reply = parseHostList(request(fields), pieces)
  if (reply === undefined) return undefined
  const read = () => {
    const hosts = reply.split('\n')
    const skipped = readJson(hosts.pop())
    return { hosts, skipped }
  }
  return { hostCount: countLineFeeds(reply), skippedLength: reply.length - reply.lastIndexOf('\n'), read }
}

const setSuffixes = textFunction('setSuffixes')
/**
 * Gives the core the Public Suffix List, which `getSite` and the command's `--site` need.
 * @type {(groups: string) => void}
 */
exports.setSuffixes = groups => void setSuffixes(groups)

const hasRoom = textFunction('hasRoom')
/** @type {(bytes: number) => boolean} */
exports.hasRoom = bytes => readYesOrNo(hasRoom(String(bytes)))

// Policies.

/**
 * An option and its value, ready to be set. A long list comes in pieces, each of which is made only as it is sent.
 * @typedef {string | { head: string, pieces: Iterable<string> }} OptionRequest
 */

/** A piece is then small enough to stay in the processor's cache, and in the young part of V8's heap. */
const ENTRIES_IN_PIECE = 2048

/**
 * Why an option was not set: the index of an entry that is malformed, which is 0 for a value that is no list, or the
 * names of two options that cannot go together.
 * @typedef {{ badEntry: number } | { conflict: [string, string] }} OptionProblem
 */

/** @type {(reply: string | undefined) => OptionProblem | undefined} */
const readOptionProblem = reply => (reply === undefined ? undefined : readJson(reply))

/** @type {(name: string, value: string) => OptionRequest} */
exports.optionRequest = (name, value) => `${field('name', name)}\n${value}`

/** @type {(name: string, entries: unknown[]) => OptionRequest} */
exports.listOptionRequest = (name, entries) => {
  const head = request({ name, entries: entries.length })
  if (entries.length <= ENTRIES_IN_PIECE) return head + toLines(entries)
  return { head, pieces: toPieces(entries) }
}

/** @type {(entries: unknown[]) => Iterable<string>} */
function* toPieces(entries) {
  for (let start = 0; start < entries.length; start += ENTRIES_IN_PIECE) {
    yield toLines(entries.slice(start, start + ENTRIES_IN_PIECE))
  }
}

/** @type {(entries: unknown[]) => string} */
const toLines = entries => (entries.length === 0 ? '' : `${entries.join('\n')}\n`)

/**
 * The same request with all its pieces made, so that it can be set more than once.
 * @type {(option: OptionRequest) => OptionRequest}
 */
exports.writtenOut = option => (typeof option === 'string' ? option : { ...option, pieces: [...option.pieces] })

const setOption = textFunction('setOption')
const setLongOption = longTextFunction('setOption')
/** @type {(option: OptionRequest, policy: Handle) => OptionProblem | undefined} */
exports.setOption = (option, policy) => {
  const isShort = typeof option === 'string'
  return readOptionProblem(isShort ? setOption(option, policy) : setLongOption(option.head, option.pieces, policy))
}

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

const checkHostHeader = textFunction('checkHostHeader')
/** @type {(named: Endpoint, target: string, policy: Handle) => { ok: true } | Refusal} */
exports.checkHostHeader = (named, target, policy) => readJson(checkHostHeader(request(named, target), policy))

const trustsRequest = textFunction('trustsRequest')
/** @type {(endpoint: Endpoint, target: string, policy: Handle) => boolean} */
exports.trustsRequest = (endpoint, target, policy) => readYesOrNo(trustsRequest(request(endpoint, target), policy))

const blockingEntry = textFunction('blockingEntry')
/**
 * The entry of `blockHosts` that refuses an endpoint, an address that was found for it, or a request's target there.
 * @type {(endpoint: Endpoint, refused: { address?: string, target?: string }, policy: Handle) => string | undefined}
 */
exports.blockingEntry = (endpoint, { address, target }, policy) =>
  blockingEntry(request({ ...endpoint, address }, target), policy)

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
