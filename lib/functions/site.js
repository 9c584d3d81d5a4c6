'use strict'

// The site of a host, by the Public Suffix List. Only `/site` and `--site` load this.

/** Each name that rules lie under, with their first labels: `*.ck` and `!www.ck` are `ck:*,!www`. */
const GROUPS = require('../../npm/suffixes')
  .split(' ')
  .map(group => group.split(':'))
const RULES = new Map(GROUPS.map(([parent, labels]) => [parent, new Set(labels.split(','))]))
/** No more of a host is read, which keeps one of many labels linear. */
const MOST_LABELS = 1 + Math.max(...GROUPS.map(([parent]) => parent.split('.').length))
/** No canonical name ends in a number. */
const ADDRESS = /^\[|^\d+\.\d+\.\d+\.\d+$/

/** @type {(hostname: string) => string} An address, `localhost` and a bare suffix are their own sites. */
function siteOfHost(hostname) {
  if (ADDRESS.test(hostname)) return hostname
  // With `hosts: 'any'`, the sites of `a.com.` and `b.com.` would both come out as `com.`.
  let end = hostname.length
  while (end > 1 && hostname[end - 1] === '.') end--
  return registrablePart(hostname.slice(0, end))
}

/** @type {(name: string) => string} https://github.com/publicsuffix/list/wiki/Format#algorithm, private rules included. */
function registrablePart(name) {
  /** @type {(start: number) => number} Where the label before the one at `start` starts. */
  const labelBefore = start => (start < 2 ? 0 : name.lastIndexOf('.', start - 2) + 1)
  let suffix = name.lastIndexOf('.') + 1
  for (let parent = suffix, count = 1; parent > 0 && count < MOST_LABELS; parent = labelBefore(parent), count++) {
    const rules = RULES.get(name.slice(parent))
    const label = name.slice(labelBefore(parent), parent - 1)
    if (rules?.has(`!${label}`)) return name.slice(labelBefore(parent))
    if (rules?.has('*') || (!label.startsWith('!') && rules?.has(label))) suffix = labelBefore(parent)
  }
  return name.slice(labelBefore(suffix))
}

module.exports = { siteOfHost }
