'use strict'

// Only `/site` and `--site` load this, so that no other bundle carries the Public Suffix List.

const { calls } = require('../engine/calls')
const { instance: currentInstance, numbers, site } = require('../engine')
const SUFFIXES = require('../../npm/suffixes')
const { readable } = require('../text')

/** The instance of the core that has the list. WebAssembly loses it when it restarts. */
let instanceWithList = -1

function loadSuffixes() {
  if (instanceWithList === currentInstance()) return
  calls.setSuffixes(SUFFIXES)
  instanceWithList = currentInstance()
}

/** @type {(input: unknown, policy: import('../policy/compiled').CompiledPolicy) => string | false} */
function siteOf(input, policy) {
  const text = readable(input)
  loadSuffixes()
  const { handle } = policy
  const reply = text === undefined ? undefined : site(text, handle)
  return reply !== undefined && reply.slice(numbers[0], numbers[1])
}

module.exports = { loadSuffixes, siteOf }
