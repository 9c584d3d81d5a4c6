'use strict'

// Makes an `Engine` of the WebAssembly, and replaces an instance that a call has left broken.
//
// A trap, a stack overflow or a `vm` timeout abandons a call with the core's stack pointer and allocator half changed.
// A timeout runs no `catch` or `finally`, so the only sure sign is that the call never got as far as `leave`.
// wasm-bindgen's glue has state too, so each instance gets glue of its own.

const { Instance } = require('./instance')
const { loadBuild } = require('./load')

/** As long as `Numbers` in src/hot/mod.rs. */
const numbers = new Uint32Array(4096)
/** Enough for a verdict's details. */
const FEW_NUMBERS = 8

/** @type {import('../types').Build | undefined} */
let compiled
/** @type {Instance | undefined} Made by the first call, so that importing works where WebAssembly does not. */
let current
/**
 * The number of the instance that takes the next call. `enter` adds one, in case its call never returns, and `leave`
 * subtracts it again. So this differs from `currentInstance` exactly when a call was abandoned.
 */
let nextInstance = 0
let currentInstance = 0

function start() {
  if (!('WebAssembly' in globalThis)) {
    throw new Error('is-url-http needs WebAssembly for this, and this runtime has none')
  }
  compiled ??= loadBuild()
  if (!compiled) {
    throw new Error(
      'is-url-http needs WebAssembly for this, and was built without the Rust target wasm32-unknown-unknown'
    )
  }
  current = new Instance(compiled)
  currentInstance = nextInstance
  return current
}

function enter() {
  let instance = current
  if (instance === undefined || nextInstance !== currentInstance) instance = start()
  nextInstance++
  return instance
}

/** @type {<Result>(result: Result) => Result} */
function leave(result) {
  nextInstance--
  return result
}

/**
 * The core traps where the native engine would throw, and Node may lack the memory to copy a reply.
 * @type {(error: any) => unknown}
 */
function explained(error) {
  const isTrap = compiled !== undefined && error instanceof /** @type {any} */ (globalThis).WebAssembly.RuntimeError
  if (!isTrap && error?.code !== 'ERR_MEMORY_ALLOCATION_FAILED') return error
  return new RangeError('is-url-http ran out of memory, or met a bug in its WebAssembly', { cause: error })
}

/** @type {(error: unknown) => never} */
function abandon(error) {
  // Lets its memory go now, which may be what ran out.
  current = undefined
  nextInstance++
  throw explained(error)
}

/**
 * Runs `body` between `enter` and `leave`.
 * @template {unknown[]} Args
 * @template Result
 * @param {(instance: Instance, ...args: Args) => Result} body
 * @returns {(...args: Args) => Result}
 */
const guarded =
  body =>
  (...args) => {
    try {
      return leave(body(enter(), ...args))
    } catch (error) {
      return abandon(error)
    }
  }

/** @type {(from: Uint32Array, to: Uint32Array) => void} */
function copyFew(from, to) {
  for (let index = 0; index < FEW_NUMBERS; index++) to[index] = from[index]
}

/** @type {(instance: Instance, reply: number) => string} */
function readBatch(instance, reply) {
  numbers.set(instance.numbers(numbers.length))
  return instance.readText(reply, '') ?? ''
}

// The quickest calls each repeat the body of `guarded`, as V8 inlines nothing through a wrapper that all calls share.

/** @type {import('../types').Engine['test']} */
function test(text, policy) {
  try {
    const wasm = enter()
    return leave(wasm.readText(wasm.core.test(wasm.writeUtf8(text), policy), text))
  } catch (error) {
    return abandon(error)
  }
}

/** @type {import('../types').Engine['normalize']} */
function normalize(text, policy) {
  try {
    const wasm = enter()
    return leave(wasm.readText(wasm.core.normalize(wasm.writeUtf8(text), policy), text))
  } catch (error) {
    return abandon(error)
  }
}

/** @type {import('../types').Engine['check']} */
function check(text, policy) {
  try {
    const wasm = enter()
    const reply = wasm.core.check(wasm.writeUtf8(text), policy)
    copyFew(wasm.numbers(numbers.length), numbers)
    return leave(wasm.readText(reply, text))
  } catch (error) {
    return abandon(error)
  }
}

/** @type {import('../types').Engine['site']} */
function site(text, policy) {
  try {
    const wasm = enter()
    const reply = wasm.core.site(wasm.writeUtf8(text), policy)
    copyFew(wasm.numbers(numbers.length), numbers)
    return leave(wasm.readText(reply, text))
  } catch (error) {
    return abandon(error)
  }
}

/** @type {(name: string, encoding?: 'utf8') => import('../types').UnderPolicy} */
const rewriter = (name, encoding) =>
  guarded((wasm, text, policy) => wasm.readText(wasm.core[name](wasm.writeUtf8(text), policy), text, encoding))

/** As napi has them: the names are in camel case, and a missing result is `null`. */
function typedCalls() {
  const names = guarded(wasm => Object.keys(wasm.typed))()
  const entries = names.map(name => [
    name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    guarded((wasm, ...args) => wasm.typed[name](...args) ?? null)
  ])
  return Object.fromEntries(entries)
}

/** @type {import('../types').Engine} */
module.exports = {
  name: 'wasm',
  numbers,
  instance: () => nextInstance,
  heapRoom: () => Infinity,
  isProxy: () => true,
  isUrlHttp: text => test(text, 0),
  normalizeUrl: text => normalize(text, 0),
  test,
  normalize,
  check,
  site,
  findLinks: guarded((wasm, text, policy) => {
    const units = wasm.writeUtf16(text)
    return readBatch(wasm, wasm.core.find_links(units, policy))
  }),
  takeLinks: guarded(wasm => readBatch(wasm, wasm.core.take_links())),
  clean: rewriter('clean'),
  key: rewriter('key'),
  display: rewriter('display', 'utf8'),
  setBase: guarded((wasm, text, policy) => (wasm.core.set_base(wasm.writeUtf8(text), policy) ? text : undefined)),
  typedCalls
}
