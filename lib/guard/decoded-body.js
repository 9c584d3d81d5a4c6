'use strict'

// Limits a compressed response. `fetch` decodes it after the dispatcher has seen it, so it is counted as it is read.

/** @import { Call } from './fetch-call' */

/** What `new Response` cannot be given, or not for each response that a server may send, such as a status of 999. */
const COPIED = /** @type {const} */ (['headers', 'ok', 'redirected', 'status', 'statusText', 'type', 'url'])

/** @type {(response: Response, original: Response) => Response} */
function standInFor(response, original) {
  /** @type {(value: unknown) => PropertyDescriptor} */
  const describe = value => ({ value, configurable: true, writable: true })
  for (const name of COPIED) Object.defineProperty(response, name, describe(original[name]))
  const clone = () => standInFor(original.clone.call(response), original)
  return Object.defineProperty(response, 'clone', describe(clone))
}

/**
 * It takes the original's body only at the first read. Until then, `fetch` can cancel that body if it is forgotten.
 * @type {(original: Response, call: Call) => ReadableStream}
 */
function limitedBody(original, call) {
  /** @type {ReadableStreamDefaultReader<any> | undefined} */
  let reader
  /** @type {NodeJS.Timeout | undefined} */
  let timer
  let size = 0
  const body = /** @type {ReadableStream} */ (original.body)

  /** @type {(reason?: unknown) => Promise<void>} */
  function cancel(reason) {
    clearTimeout(timer)
    return (reader ?? body).cancel(reason)
  }

  /** @type {(controller: ReadableByteStreamController) => Promise<void>} */
  async function pull(controller) {
    /** @type {(cause: unknown) => void} As `fetch` reports an error in a body. */
    function terminate(cause) {
      controller.error(new TypeError('terminated', { cause }))
      // It rejects only if the body has already failed.
      cancel(cause).catch(() => {})
    }
    // Decoding can go on long after the last byte has arrived.
    timer ??= call.startTimer(terminate)?.unref()
    reader ??= body.getReader()
    const { done, value } = await reader.read().catch(error => {
      clearTimeout(timer)
      throw error
    })
    if (done) {
      clearTimeout(timer)
      controller.close()
      return controller.byobRequest?.respond(0)
    }
    try {
      call.checkSize((size += value.byteLength))
    } catch (error) {
      return terminate(error)
    }
    controller.enqueue(value)
  }

  return new ReadableStream({ type: 'bytes', pull, cancel })
}

/** @type {(original: Response, call: Call) => Response} */
function limitDecodedBody(original, call) {
  if (!call.mayExpandPastLimit || original.body === null) return original
  // A framework may have replaced the global class.
  const OwnResponse = /** @type {typeof Response} */ (original.constructor)
  return standInFor(new OwnResponse(limitedBody(original, call), { headers: original.headers }), original)
}

module.exports = { limitDecodedBody }
