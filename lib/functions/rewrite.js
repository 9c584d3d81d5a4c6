'use strict'

// The functions that give an accepted URL in another form.

const { cleanUrl, displayUrl, urlKey } = require('../engine/calls')
const { readable } = require('../text')

/** @typedef {(input: unknown, policy: import('../policy/compiled').CompiledPolicy) => string | false} Rewrite */

/** @type {(rewrite: typeof cleanUrl) => Rewrite} */
function rewriter(rewrite) {
  return (input, policy) => {
    const text = readable(input)
    const { handle } = policy
    return text !== undefined && (rewrite(text, handle) ?? false)
  }
}

module.exports = { clean: rewriter(cleanUrl), key: rewriter(urlKey), display: rewriter(displayUrl) }
