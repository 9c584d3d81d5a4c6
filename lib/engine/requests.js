'use strict'

// The engine's two general calls, and how their arguments and results are written as text. `src/engine/shapes.rs` is
// the other side.

const { DEFAULT_HANDLE, vocabulary } = require('./core')
const { call, callWithBytes, numbers } = require('./index')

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

const firstPiece = textFunction('firstPiece')
const nextPiece = textFunction('nextPiece')
const callWithPieces = textFunction('callWithPieces')

/**
 * Like `textFunction`, for a request whose body may be long. The core joins its pieces.
 * @type {(name: string) => (head: string, pieces: Iterable<string>, policy?: Handle) => string | undefined}
 */
function longTextFunction(name) {
  const index = String(indexIn(vocabulary.functions, name))
  return (head, pieces, policy) => {
    firstPiece(head)
    try {
      for (const piece of pieces) nextPiece(piece)
    } catch (error) {
      // Frees the pieces that were sent.
      firstPiece('')
      throw error
    }
    return callWithPieces(index, policy)
  }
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

module.exports = { byteFunction, field, longTextFunction, readJson, readText, readYesOrNo, request, textFunction }
