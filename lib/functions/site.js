'use strict'

// The site of a host, by the Public Suffix List. Only `/site` and `--site` load this.

/** The rules, grouped by all but their first label: `*.ck` and `!www.ck` are written as `ck:*,!www`. */
const GROUPS = require('../../npm/suffixes')
  .split(' ')
  .map(group => group.split(':'))
const RULES = new Map(GROUPS.map(([parent, labels]) => [parent, new Set(labels.split(','))]))
/** No rule has more labels than this. Reading no more of a host keeps the time linear, however many it has. */
const MOST_LABELS = 1 + Math.max(...GROUPS.map(([parent]) => parent.split('.').length))
/** The host is canonical, so four numbers are always an IPv4 address. */
const ADDRESS = /^\[|^\d+\.\d+\.\d+\.\d+$/

/**
 * An address, `localhost` and a bare suffix are their own sites.
 * @type {(hostname: string) => string}
 */
function siteOfHost(hostname) {
  if (ADDRESS.test(hostname)) return hostname
  // `hosts: 'any'` lets a trailing dot in. If it stayed, `a.com.` and `b.com.` would both have the site `com.`.
  let end = hostname.length
  while (end > 1 && hostname[end - 1] === '.') end--
  return registrablePart(hostname.slice(0, end))
}

/**
 * Follows https://github.com/publicsuffix/list/wiki/Format#algorithm, with the list's private rules.
 * @type {(name: string) => string}
 */
function registrablePart(name) {
  /**
   * Where the label before the one at `start` starts.
   * @type {(start: number) => number}
   */
  const labelBefore = start => (start < 2 ? 0 : name.lastIndexOf('.', start - 2) + 1)
  // `suffix` and `parent` are positions in the name. With no rule, the suffix is the last label.
  let suffix = name.lastIndexOf('.') + 1
  let parent = suffix
  for (let count = 1; count < MOST_LABELS && parent > 0; count++) {
    const rules = RULES.get(name.slice(parent))
    const labelStart = labelBefore(parent)
    const label = name.slice(labelStart, parent - 1)
    if (rules !== undefined) {
      if (rules.has(`!${label}`)) return name.slice(labelStart)
      // A host's own label `!www` must not match the exception `!www`.
      const isListed = !label.startsWith('!') && rules.has(label)
      if (isListed || rules.has('*')) suffix = labelStart
    }
    parent = labelStart
  }
  return name.slice(labelBefore(suffix))
}

module.exports = { siteOfHost }
