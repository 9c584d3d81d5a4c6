'use strict'

// The default rule, written naively over the URL Standard's reference implementation.

const { toASCII } = require('tr46')
const { basicURLParse, serializeHost, serializeURL } = require('whatwg-url')

// How npm's `tlds` differs from IANA's list.
const NEW_TLDS = ['merck', 'web']
const RETIRED_TLDS = ['goo', 'helsinki', 'juniper', 'wolterskluwer']

const uts46 = name => toASCII(name, { checkBidi: true, checkJoiners: true })
const unicodeTlds = [...require('tlds').filter(tld => !RETIRED_TLDS.includes(tld)), ...NEW_TLDS]
const tlds = new Set(unicodeTlds.map(uts46))

const fitsDns = name => name.length <= 253 && name.split('.').every(label => label.length <= 63)
const hasBrokenPunycode = name => /(^|\.)xn--/.test(name) && uts46(name) === null

function isPublicHost(host) {
  if (typeof host !== 'string' || host === 'localhost') return true
  const labels = host.split('.')
  return (
    labels.length > 1 &&
    tlds.has(labels.at(-1)) &&
    labels.every(label => /^[a-z\d]([\w-]*[a-z\d])?$/.test(label)) &&
    fitsDns(host) &&
    !hasBrokenPunycode(host)
  )
}

// The Standard's href and hostname for an http(s) URL, whatever its host.
function parse(input) {
  const url = basicURLParse(input.toWellFormed?.() ?? Buffer.from(input).toString())
  if (url?.scheme !== 'http' && url?.scheme !== 'https') return undefined
  const passes = !url.username && !url.password && isPublicHost(url.host)
  return { href: serializeURL(url), hostname: serializeHost(url.host), passes }
}

const normalize = input => {
  const url = parse(input)
  return url?.passes ? url.href : false
}

module.exports = { NEW_TLDS, RETIRED_TLDS, fitsDns, hasBrokenPunycode, normalize, parse, unicodeTlds, uts46 }
