'use strict'

// Asks a lookup for a name's addresses. The lookup may be the caller's own, so it may answer in many ways.

/** @import { LookupOptions } from 'node:dns' */
/** @import { LookupFunction } from 'node:net' */

/** @type {(value: any) => boolean} */
const looksLikeAddresses = value =>
  typeof value === 'string' || Array.isArray(value) || typeof value?.address === 'string'

/**
 * Gives the first answer of `lookup`, whether that calls back, throws, gives a promise or does several of those.
 * @type {(lookup: LookupFunction, hostname: string, options: LookupOptions) => Promise<any>}
 */
function firstAnswer(lookup, hostname, options) {
  return new Promise((resolve, reject) => {
    /** @type {any} */
    const returned = lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) reject(error)
      else resolve(found)
    })
    const takesNoCallback = lookup.length === 1 || lookup.length === 2
    if (typeof returned?.then !== 'function') return
    returned.then((/** @type {unknown} */ found) => {
      // An async function that will call back later may resolve to anything meanwhile, and that is not its answer.
      if (takesNoCallback || looksLikeAddresses(found)) resolve(found)
    }, reject)
  })
}

/**
 * Gives one address or more, or else rejects with an error.
 * @type {(lookup: LookupFunction, hostname: string, options: LookupOptions) => Promise<string[]>}
 */
async function lookUpAll(lookup, hostname, options) {
  const found = await firstAnswer(lookup, hostname, options).catch(thrown => {
    // A lookup may throw anything. Node would take `undefined` for success, and expects an error to have properties.
    if (typeof thrown === 'object' && thrown !== null) throw thrown
    throw new Error('The lookup failed', { cause: thrown })
  })
  // Some lookups ignore `all`, and give one address.
  const entries = [found ?? []].flat()
  if (entries.length === 0) {
    throw Object.assign(new Error(`No address for ${hostname}`), { code: 'ENOTFOUND', hostname })
  }
  return entries.map(entry => String(typeof entry === 'string' ? entry : entry?.address))
}

module.exports = { lookUpAll }
