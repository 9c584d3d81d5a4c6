'use strict'

// Reads the head of an HTTP/1 request as a client writes it to a socket. Nothing can change it after that.

/** @import { Socket } from 'node:net' */
/** @import { Forwarding, Head } from './requests' */

const REQUEST_LINE = /^(\S+) ([^ ]+) HTTP\/1\.[01]\r\n/
const HOST_HEADER = /\r\nhost:[^\r]*/gi

/**
 * Gives `undefined` for a chunk that does not start a request.
 * @type {(chunk: unknown) => Head | undefined}
 */
function readHead(chunk) {
  if (typeof chunk !== 'string') return undefined
  const [, method, path] = REQUEST_LINE.exec(chunk) ?? []
  if (path === undefined) return undefined
  // The start of the body may follow in the same chunk.
  const [headers] = chunk.split('\r\n\r\n', 1)
  const hosts = (headers.match(HOST_HEADER) ?? []).map(line => line.slice('\r\nhost:'.length).trim())
  return { method, path, hosts }
}

/**
 * Turns `GET /a` into `GET http://example.com/a`, and adds the proxy's login.
 * @type {(chunk: string, forwarding: Forwarding) => string}
 */
function forwardHead(chunk, { origin, login }) {
  const loginLine = login ? `Proxy-Authorization: ${login}\r\n` : ''
  return chunk.replace(REQUEST_LINE, (_, method, path) => `${method} ${origin}${path} HTTP/1.1\r\n${loginLine}`)
}

/**
 * Passes each chunk through `filter` before the socket gets it. If that throws, the socket fails with its error.
 * @type {(socket: Socket, filter: (chunk: any, encoding: unknown) => any) => () => void} Gives a function to stop.
 */
function filterWrites(socket, filter) {
  const { write } = socket
  socket.write = (/** @type {any} */ chunk, /** @type {any[]} */ ...rest) => {
    let filtered = ''
    try {
      filtered = filter(chunk, rest[0])
    } catch (error) {
      socket.destroy(/** @type {Error} */ (error))
    }
    return write.call(socket, filtered, ...rest)
  }
  return () => void (socket.write = write)
}

module.exports = { filterWrites, forwardHead, readHead }
