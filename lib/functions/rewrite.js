'use strict'

// The functions that give an accepted URL in another form.

const { clean, display, key } = require('../engine')
const { readable } = require('../text')

/** @typedef {(input: unknown, policy: import('../policy/compiled').CompiledPolicy) => string | false} Rewrite */

/** @type {(rewrite: typeof clean) => Rewrite} */
function rewriter(rewrite) {
  return (input, policy) => {
    const text = readable(input)
    const { handle } = policy
    return text !== undefined && (rewrite(text, handle) ?? false)
  }
}

module.exports = { clean: rewriter(clean), key: rewriter(key), display: rewriter(display) }
