'use strict'

// IANA's top-level domains, in punycode.

// Each name starts with a mark, whose place in `marks` says how many letters it shares with the name before it. With
// the marks `{,=`, the text `{co=m=op` is `co`, `com` and `coop`.
const { marks, names } = require('../../npm/tlds')

/** @returns {string[]} */
function readTlds() {
  let tld = ''
  return names.split(/(?=[^\w-])/).map(coded => {
    tld = tld.slice(0, marks.indexOf(coded[0])) + coded.slice(1)
    return tld
  })
}

module.exports = { readTlds }
