'use strict'

const { siteOf } = require('../lib/functions/site')
const { withPolicy } = require('../lib/policy')

/** @import { CompiledPolicy } from '../lib/policy/compiled' */

/** @type {(urls: [unknown, unknown], policy: CompiledPolicy) => boolean} */
function haveOneSite([a, b], policy) {
  const site = siteOf(a, policy)
  return site !== false && site === siteOf(b, policy)
}

/** @type {(url: unknown, options?: unknown) => string | false} */
const getSite = (url, options) => withPolicy(options, siteOf, url)

/** @type {(a: unknown, b: unknown, options?: unknown) => boolean} */
const isSameSite = (a, b, options) => withPolicy(options, haveOneSite, [a, b])

module.exports = { getSite, isSameSite }
