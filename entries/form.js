'use strict'

// A website field with no engine: the same few kilobytes of JavaScript on a server and in a browser.

const { messages } = require('../npm/form-data')
const { judge } = require('../lib/form/judge')
const { readRules } = require('../lib/form/options')
const { suggest } = require('../lib/form/suggest')
const { invalid } = require('../lib/invalid')
const { toText } = require('../lib/text')

/** @import { UrlField } from './form' */

/** Text that is too long is not read, and a URL that is refused for where it leads has no slip to repair. */
const BEYOND_REPAIR = ['TOO_LONG', 'HOST_NOT_ALLOWED', 'NOT_PUBLIC']

/** @type {typeof import('./form').urlField} */
function urlField(options) {
  const rules = readRules(options)

  /** @type {(input: unknown, extra?: unknown) => ReturnType<UrlField['check']>} */
  function check(input, extra = undefined) {
    // The index that `map` passes is no object.
    if (extra && typeof extra === 'object') throw invalid('check takes no options. Use urlField(options).check.')
    const text = toText(input) ?? ''
    const verdict = judge(text, rules)
    if (typeof verdict !== 'string') return verdict
    const wordings = /** @type {Record<string, Record<string, string>>} */ (messages)[verdict]
    const message = wordings[rules.onlyScheme ?? 'any'] ?? wordings.any
    const suggestion = BEYOND_REPAIR.includes(verdict) ? undefined : suggest(text, rules)
    return { ok: false, code: verdict, message, ...(suggestion && { suggestion }) }
  }

  /** @type {UrlField['~standard']['validate']} */
  function validate(value) {
    // As text, an object would be `[object Object]`, and so be refused as a bad IPv6 address.
    const result = check(typeof value === 'string' ? value : '')
    if (result.ok) return { value: result.href }
    const { code, message, suggestion } = result
    const issue = suggestion
      ? { message: `${message} Did you mean ${suggestion}?`, code, suggestion }
      : { message, code }
    return { issues: [issue] }
  }

  return { check, '~standard': { version: 1, vendor: 'is-url-http', validate } }
}

module.exports = { urlField }
