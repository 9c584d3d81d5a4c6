'use strict'

// The path, the query and the fragment of an `href`.

const { hasStandardUrl } = require('../portable/runtime-url')

/** @import { Code } from '../../index' */

const ORIGIN = 'http://a'
/** A character that may need an escape, or a segment such as `..` or `%2e`. */
const NEEDS_PARSER = /[^\w!#$%&()*+,./:;=?@~-]|\/(?:\.|%2e){1,2}(?:[/?#]|$)/i

/**
 * @param {string} written What follows the host and the port.
 * @returns {{ tail: string } | Code} Its standard form, or why that cannot be given.
 */
function serializeTail(written) {
  if (!hasStandardUrl()) return NEEDS_PARSER.test(written) ? 'NOT_STRICT' : { tail: written.replace(/^\/?/, '/') }
  try {
    // Up to version 22, Node has two faults. It leaves the `..` in `/a/.b/..` unless the path's first dot is a segment
    // of its own, so this adds one. And it does not escape `^` in a path.
    const { href } = new URL(`${ORIGIN}/.${written}`)
    return { tail: href.slice(ORIGIN.length).replace(/^[^?#]*/, path => path.replace(/\^/g, '%5E')) }
  } catch {
    // No tail is malformed, but Firefox takes only a megabyte.
    return 'TOO_LONG'
  }
}

module.exports = { serializeTail }
