'use strict'

// One request of a `fetch` and its response, as undici reports them. It stands between undici and the handler of
// `fetch`, so that the guard can end it at any stage. Node 26 has one set of methods for that, and older Nodes another.

const { failHandler } = require('./undici-requests')

/** @typedef {(name: string) => string | undefined} ReadHeader The name is in lower case. Commas join several values. */

/**
 * If one of the first two throws, the exchange fails with that error.
 * @typedef {object} Watcher
 * @property {(status: number, header: ReadHeader) => void} onHeaders
 * @property {(length: number) => void} onData
 * @property {(wasSent: boolean) => void} onEnd Is called once, however the exchange ends.
 */

/** @type {(list: Buffer[]) => ReadHeader} */
const headerOfList = list => name => {
  let joined
  for (let index = 0; index < list.length; index += 2) {
    if (list[index].length !== name.length || String(list[index]).toLowerCase() !== name) continue
    joined = joined === undefined ? `${list[index + 1]}` : `${joined},${list[index + 1]}`
  }
  return joined
}

/** @type {(headers: Record<string, string | string[]>) => ReadHeader} */
const headerOfObject = headers => name => headers[name]?.toString()

const discardedError = () => new Error('The guard has no more use for this request')

class Exchange {
  #inner
  #watcher
  #isOver = false
  /** @type {((reason: unknown) => void) | undefined} undici gives it once the request has a connection. */
  #abort

  /**
   * @param {any} inner The handler of `fetch`.
   * @param {Watcher} watcher
   */
  constructor(inner, watcher) {
    this.#inner = inner
    this.#watcher = watcher
  }

  get isOver() {
    return this.#isOver
  }

  /** The handler to give undici. */
  createHandler() {
    return this.#inner.onRequestStart ? this.#newHandler() : this.#oldHandler()
  }

  /** Closes the connection, and tells `fetch` nothing. */
  discard() {
    if (this.#end()) this.#abort?.(discardedError())
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.#isOver) return
    this.discard()
    // An error in the same tick as the headers would come before `fetch` has made its body, and be lost.
    setImmediate(failHandler, this.#inner, error)
  }

  // Each of these says whether `fetch` is to hear of the event.

  /** @param {(reason: unknown) => void} abort */
  #start(abort) {
    this.#abort = abort
    if (this.#isOver) abort(discardedError())
    return !this.#isOver
  }

  /** @param {() => void} watch */
  #passes(watch) {
    try {
      if (!this.#isOver) watch()
    } catch (error) {
      this.fail(error)
    }
    return !this.#isOver
  }

  #end() {
    if (this.#isOver) return false
    this.#isOver = true
    this.#watcher.onEnd(this.#abort !== undefined)
    return true
  }

  /** @returns {Record<string, (...args: any[]) => unknown>} */
  #newHandler() {
    const [inner, watcher] = [this.#inner, this.#watcher]
    return {
      onRequestStart: (controller, context) =>
        this.#start(reason => controller.abort(reason)) && inner.onRequestStart(controller, context),
      onResponseStarted: () => inner.onResponseStarted?.(),
      onResponseStart: (controller, status, headers, text) =>
        this.#passes(() => watcher.onHeaders(status, headerOfObject(headers))) &&
        inner.onResponseStart(controller, status, headers, text),
      onResponseData: (controller, chunk) =>
        this.#passes(() => watcher.onData(chunk.length)) && inner.onResponseData(controller, chunk),
      onResponseEnd: (controller, trailers) => this.#end() && inner.onResponseEnd(controller, trailers),
      onResponseError: (controller, error) => this.#end() && inner.onResponseError(controller, error)
    }
  }

  /** @returns {Record<string, (...args: any[]) => unknown>} */
  #oldHandler() {
    const [inner, watcher] = [this.#inner, this.#watcher]
    return {
      onConnect: (abort, context) => this.#start(abort) && inner.onConnect(abort, context),
      onResponseStarted: () => inner.onResponseStarted?.(),
      onHeaders: (status, headers, resume, text) =>
        this.#passes(() => watcher.onHeaders(status, headerOfList(headers))) &&
        inner.onHeaders(status, headers, resume, text),
      onData: chunk => this.#passes(() => watcher.onData(chunk.length)) && inner.onData(chunk),
      onComplete: trailers => this.#end() && inner.onComplete(trailers),
      onError: error => this.#end() && inner.onError(error)
    }
  }
}

module.exports = { Exchange }
