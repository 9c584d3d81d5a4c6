'use strict'

// The form in which the command prints a URL: as it came, or as --normalize, --clean, --key and --display rewrite it.

const { check, normalize, refuse } = require('../check')
const { DEFAULT_POLICY } = require('../compiled-policy')
const { textFunction } = require('../core')
const { clean, display, key } = require('../rewrite')

/** @import { CheckResult } from '../../index' */
/** @import { CompiledPolicy } from '../compiled-policy' */

const lastTarget = textFunction('lastTarget')

/** `KEEP` of `src/engine/byte_functions.rs`. */
const KEEP = ['count', 'accepted', 'invert', 'normalize', 'clean', 'key', 'display']

class Forms {
  /** @type {CompiledPolicy | undefined} */
  #anyUrl

  /**
   * @param {Record<string, unknown>} flags
   * @param {CompiledPolicy} policy
   */
  constructor(flags, policy) {
    this.flags = flags
    this.policy = policy
    const asked = ['key', 'clean', 'display', 'normalize'].filter(name => flags[name])
    /** Whether a URL is printed in another form than it came in. */
    this.rewrites = asked.length > 0
    // The core's fast paths write one form, and when they only count they unwrap nothing.
    const needsBoth = flags.display && (flags.clean || flags.key)
    const mode = flags.count ? 'count' : (asked[0] ?? (flags.invert ? 'invert' : 'accepted'))
    /** What to ask of the core's fast paths, if they can do it. */
    this.keep = (flags.count ? flags.unwrap : needsBoth) ? undefined : KEEP.indexOf(mode)
  }

  /** @type {(text: string) => CheckResult} With --unwrap, the verdict on a redirect link is that on its target. */
  check(text) {
    const target = this.flags.unwrap ? lastTarget(text, this.policy.handle) : text
    return target === undefined ? refuse('INVALID_HOST') : check(target, this.policy)
  }

  /**
   * @param {string} text A URL that passed `check`.
   * @returns {{ shown: string | false, fields: Record<string, string | false> }} What to print, and what JSON adds.
   */
  of(text) {
    const { flags, policy } = this
    /** @type {Record<string, string | false>} */
    const fields = {}
    if (flags.clean) fields.clean = clean(text, policy)
    if (flags.key) fields.key = key(text, policy)
    const cleaned = fields.key ?? fields.clean
    if (flags.display) fields.display = cleaned === undefined ? display(text, policy) : display(cleaned, this.#anyUrlPolicy())
    return { shown: fields.display ?? cleaned ?? (flags.normalize ? normalize(text, policy) : text), fields }
  }

  /** A key has another scheme and host than the URL that passed, so the command's own policy might refuse it. */
  #anyUrlPolicy() {
    return (this.#anyUrl ??= DEFAULT_POLICY.derive(new Map(Object.entries({ hosts: 'any', credentials: true }))))
  }
}

module.exports = { Forms }
