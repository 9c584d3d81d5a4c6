'use strict'

// What the flags ask of the core.

/**
 * @param {import('./flags').Flags} flags
 * @param {{ hasArguments: boolean, isTerminal: boolean }} run Whether the URLs are arguments, and where output goes.
 * @returns {import('./records').Settings}
 */
function settingsFor(flags, { hasArguments, isTerminal }) {
  /** @type {(name: string) => boolean} */
  const has = name => Boolean(flags[name])
  const prints = !has('count') && !has('json')
  // An argument that is refused gets a message, which is worded from the same result that --json prints.
  const explains = hasArguments || (has('json') && !has('count'))
  // JavaScript cuts a host down to its site, and escapes control characters for a terminal.
  const editsEachLine = prints && (has('site') || isTerminal)
  return {
    find: has('find'),
    refused: has('refused'),
    invert: has('invert'),
    normalize: has('normalize'),
    clean: has('clean'),
    key: has('key'),
    // --site needs the host in ASCII, so it turns --display off, except under --json, which has a field for each.
    display: has('display') && (has('json') || !has('site')),
    host: has('host') || has('site'),
    unique: has('unique'),
    onlyCell: has('only-cell'),
    prints,
    records: explains || has('unique') || editsEachLine,
    explains
  }
}

module.exports = { settingsFor }
