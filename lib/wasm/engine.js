'use strict'

const { MAX_LENGTH } = require('../text')
const { core, readBytes, readText, withTable, writeBytes, writeList, writeUtf16, writeUtf8 } = require('./memory')

const LF = 0x0a
/** WebAssembly's memory never shrinks, so lines are copied into it in batches. */
const BATCH_BYTES = 2 ** 18
/** The rest of a line this long cannot save it. */
const MOST_BYTES = BATCH_BYTES + 4 * MAX_LENGTH

// Taken out once: a property of the instance is slow to read.
const { is_url_http: isUrlHttp, normalize_url: normalizeUrl, test, normalize, check } = core

/** @type {import('../types').Engine['testLines']} */
function testLines(bytes, policy) {
  const batches = []
  for (let start = 0; start < bytes.length; ) {
    // A later batch starts at the LF before its lines, so that no BOM is skipped there. That adds a blank line.
    const isLater = start > 0
    const lastLf = bytes.indexOf(LF, start + BATCH_BYTES)
    const end = lastLf < 0 ? bytes.length : lastLf
    const length = writeBytes(bytes.subarray(start, Math.min(end + 1, start + MOST_BYTES)))
    batches.push(readBytes(core.test_lines(length, policy)).slice(Number(isLater)))
    start = end
  }
  const verdicts = new Uint8Array(batches.reduce((count, batch) => count + batch.length, 0))
  batches.reduce((at, batch) => (verdicts.set(batch, at), at + batch.length), 0)
  return verdicts.buffer
}

/** @type {import('../types').Engine} */
module.exports = {
  name: 'wasm',
  isUrlHttp: text => readText(isUrlHttp(writeUtf8(text)), text),
  isPublicHostname: text => readText(core.is_public_hostname(writeUtf8(text)), text),
  normalizeUrl: text => readText(normalizeUrl(writeUtf8(text)), text),
  addressScope: text => /** @type {import('../../index').Scope} */ (readText(core.address_scope(writeUtf8(text)))),
  vocabulary: () => readText(core.vocabulary()) ?? '',
  createPolicy: core.create_policy,
  configure: (policy, option, values) => core.configure(writeList([option, ...values]), policy),
  releasePolicy: core.release_policy,
  test: (text, policy) => readText(test(writeUtf8(text), policy), text),
  normalize: (text, policy) => readText(normalize(writeUtf8(text), policy), text),
  check: (text, policy, details) => readText(withTable(details, () => check(writeUtf8(text), policy)), text),
  testLines,
  filterLines: (bytes, policy, keep, tally) =>
    readText(withTable(tally, () => core.filter_lines(writeBytes(bytes), policy, keep))),
  findLinks: (text, policy, schemeless) => core.find_links(writeUtf16(text), policy, schemeless),
  takeLinks: table => readText(withTable(table, core.take_links)) ?? ''
}
