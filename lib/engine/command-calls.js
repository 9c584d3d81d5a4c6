'use strict'

// The core's functions for the command, which `src/engine/command.rs` has. The WebAssembly for browsers lacks them.

const { byteFunction, readJson, readText, request, textFunction } = require('./requests')

/** @typedef {{ accepted: number, refused: number, links: number, batched: number }} Totals Of the run so far. */

/**
 * A message for standard error.
 * @typedef {object} Notice
 * @property {string} message
 * @property {number} at How many of the batch's printed bytes come before it.
 * @property {number} [line] With none, it is about the whole file, or about an argument.
 * @property {true} [endsRun]
 */

/** @typedef {{ printedLength: number, notices: Notice[], totals: Totals }} Batch */

exports.hideCredentials = textFunction('hideCredentials')
exports.readArgument = byteFunction('readArgument')
exports.readSome = byteFunction('readSome')
exports.readLast = byteFunction('readLast')

const escapeControls = textFunction('escapeControls')
/**
 * Escapes the characters that a terminal would act on. ESC becomes `\u001b`.
 * @type {(text: string) => string}
 */
exports.escapeControls = text => readText(escapeControls(text))

const guessEncoding = byteFunction('guessEncoding')
/** @type {(sample: Uint8Array) => string} */
exports.guessEncoding = sample => {
  const label = new Uint8Array('utf-16le'.length)
  const { written } = guessEncoding(sample, undefined, label)
  return String.fromCharCode(...label.subarray(0, written))
}

const startRun = textFunction('startRun')
/**
 * The core gets each flag that takes no value, the column and the delimiter. The rest is as `Settings` of
 * `src/command/settings.rs` describes it.
 * @param {{ column?: string, delimiter?: string }} flags
 * @param {{ hasArguments: boolean, isTerminal: boolean, limit?: number }} run
 */
exports.startRun = (flags, run) => {
  const switches = Object.fromEntries(Object.entries(flags).filter(([, value]) => typeof value === 'boolean'))
  startRun(request({ ...switches, ...run, delimiter: flags.delimiter?.charCodeAt(0) }, flags.column))
}

/**
 * `FileSettings` of `src/command/settings.rs`.
 * @typedef {object} FileSettings
 * @property {string} [name]
 * @property {string} encoding
 * @property {boolean} hasMark
 * @property {boolean} isTable
 * @property {boolean} isTsv
 * @property {boolean} hasStatedEscapes
 */

const startFile = textFunction('startFile')
/** @type {(file: FileSettings) => void} */
exports.startFile = ({ name, ...fields }) => void startFile(request(fields, name))

const finishRun = textFunction('finishRun')
exports.finishRun = () => void finishRun('')

const takeBatch = textFunction('takeBatch')
/** @type {() => Batch} */
exports.takeBatch = () => readJson(takeBatch(''))

const takePrinted = byteFunction('takePrinted')
/**
 * `room` must be as long as the last batch's `printedLength`.
 * @type {(room: Uint8Array) => void}
 */
exports.takePrinted = room => void takePrinted(new Uint8Array(0), undefined, room)
