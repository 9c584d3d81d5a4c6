'use strict'

// Reads the options of `urlField`. An error quotes no value, as one that is in the wrong place may be a secret.

const { invalid } = require('../invalid')
const { parseHost } = require('./host')

/** @typedef {'http' | 'https'} Scheme */

/**
 * @typedef {object} Rules
 * @property {Scheme[]} schemes
 * @property {Scheme | undefined} onlyScheme
 * @property {Scheme} defaultScheme
 * @property {'any' | 'public'} network
 * @property {(hostname: string) => boolean} allowsHost
 */

const NAMES = ['schemes', 'defaultScheme', 'network', 'allowHosts']
/** @type {Scheme[]} */
const SCHEMES = ['http', 'https']
const PREFIX = /^(?:\*?\.|=)/
/** `URL` takes `*a.com` or `a.com,b.com` as a host, but as an entry it would match nothing that its author meant. */
const MALFORMED_NAME = /[*=,;"']|^\.|\.\./

/** @type {(value: unknown, kind: string) => boolean} */
const isA = (value, kind) => Object.prototype.toString.call(value) === `[object ${kind}]`

/** @type {(option: string, expected: string) => never} */
function refuse(option, expected) {
  throw invalid(`Option ${option} must be ${expected}.`)
}

/** @type {(list: any) => string[] | undefined} */
function stringsOf(list) {
  const entries = Array.isArray(list) || isA(list, 'Set') ? [...list] : undefined
  return entries?.every(entry => typeof entry === 'string') ? entries : undefined
}

/** @type {(list: unknown) => Scheme[]} */
function readSchemes(list) {
  const names = stringsOf(list) ?? []
  const schemes = SCHEMES.filter(scheme => names.includes(scheme))
  const isValid = schemes.length > 0 && schemes.length === new Set(names).size
  return isValid ? schemes : refuse('schemes', 'a list of "http", "https" or both')
}

/** @type {(list: unknown) => Rules['allowsHost']} */
function readAllowHosts(list) {
  const entries = stringsOf(list) ?? refuse('allowHosts', 'a list of strings')
  const names = new Set()
  const parents = new Set()
  entries.forEach((entry, index) => {
    const prefix = PREFIX.exec(entry)?.[0] ?? ''
    const host = parseHost(entry.slice(prefix.length))
    if (typeof host === 'string' || host.kind !== 'domain' || MALFORMED_NAME.test(host.hostname)) {
      refuse(`allowHosts[${index}]`, 'a host name, such as *.example.com. For other entries, use checkUrl')
    }
    const name = host.hostname.replace(/\.$/, '')
    if (prefix !== '*.') names.add(name)
    if (prefix.endsWith('.')) parents.add(name)
  })
  return hostname =>
    names.has(hostname) || [...hostname.matchAll(/\./g)].some(dot => parents.has(hostname.slice(dot.index + 1)))
}

/** @type {(options?: any) => Rules} */
function readRules(options = {}) {
  // What a class or another prototype supplies cannot be listed, and so would be ignored.
  const isPlain = isA(options, 'Object') && !Object.getPrototypeOf(Object.getPrototypeOf(options) ?? Object.prototype)
  // The copy has no prototype, so no option comes from Object.prototype.
  const stated = Object.assign(Object.create(null), options)
  const other = Object.keys(stated).find(name => stated[name] !== undefined && !NAMES.includes(name))
  if (!isPlain || other !== undefined) {
    const got = isPlain ? `, and not ${other}` : ''
    throw invalid(`urlField takes a plain object with ${NAMES.join(', ')}${got}. checkUrl has more options.`)
  }
  const { schemes: schemeList = SCHEMES, defaultScheme = 'https', network = 'public', allowHosts } = stated
  if (!SCHEMES.includes(defaultScheme)) refuse('defaultScheme', '"http" or "https"')
  if (network !== 'any' && network !== 'public') refuse('network', '"any" or "public"')
  const schemes = readSchemes(schemeList)
  return {
    schemes,
    onlyScheme: schemes.length === 1 ? schemes[0] : undefined,
    defaultScheme,
    network,
    allowsHost: allowHosts === undefined ? () => true : readAllowHosts(allowHosts)
  }
}

module.exports = { readRules }
