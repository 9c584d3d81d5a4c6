'use strict'

// The default rule, written naively over the URL Standard's reference implementation.

const { toASCII, toUnicode } = require('tr46')
const { basicURLParse, serializeHost, serializeURL } = require('whatwg-url')

const uts46 = name => toASCII(name, { checkBidi: true, checkJoiners: true })

// crates/core/tests/tlds.rs holds the built list to its source.
const tlds = new Set(require('../../lib/portable/tlds').readTlds())
const unicodeTlds = [...tlds].map(tld => toUnicode(tld).domain)

// How npm's `tlds`, which the packages that we replace use, differs from IANA's list.
const theirTlds = new Set(require('tlds').map(uts46))
const NEW_TLDS = [...tlds].filter(tld => !theirTlds.has(tld))
const RETIRED_TLDS = [...theirTlds].filter(tld => !tlds.has(tld))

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
