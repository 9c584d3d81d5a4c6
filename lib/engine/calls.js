'use strict'

// The core's functions that go through the engine's two general calls, apart from those of the command.

const { byteFunction, field, readJson, readText, readYesOrNo, request, textFunction } = require('./requests')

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
