'use strict'

// The core's names for what crosses the boundary as a number: refusals, scopes, options and functions.

const engine = require('./index')

/** The handle of the default rule. */
const DEFAULT_HANDLE = 0
/** The one function whose index is fixed, since its reply gives the index of every other. */
const VOCABULARY_FUNCTION = 0

/** @type {import('./types').Vocabulary} */
const vocabulary = JSON.parse(String(engine.call('', DEFAULT_HANDLE, VOCABULARY_FUNCTION)))

module.exports = { DEFAULT_HANDLE, vocabulary }
