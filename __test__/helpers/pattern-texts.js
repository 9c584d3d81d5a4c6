'use strict'

const { awkwardProse } = require('./prose')

const PIECES = [
  ...'ab1L...-_/:[]@@%")? \n\u3000\u00a0。（中éµ😀',
  ...'co com .com .co 中国 xn-- www. WWW. // http:// :: 1. 999. 1.2.3.4 ff: 1:2:3: [::1] :80 localhost'.split(' ')
]
// On each side of the limits: 63 characters in a label, 126 labels, and 253 characters in a name.
const COUNTS = [2, 30, 31, 60, 61, 62, 63, 64, 84, 124, 125, 126, 127, 250, 253, 600]

// Pieces of URLs in any order, and sometimes repeated up to a limit.
exports.patternText = random => {
  const { below, chance, pick, some } = random
  const pieces = most => pick(PIECES) + some(most - 1, () => pick(PIECES)).join('')
  if (chance(15)) return awkwardProse(random)
  if (chance(80)) return pieces(14)
  return Array.from({ length: 1 + below(3) }, () => pieces(3) + pieces(3).repeat(pick(COUNTS)) + pieces(3)).join('')
}

const shape = (options, unit, head = '', tail = '') => ({
  options,
  make: size => head + unit.repeat(Math.ceil(size / unit.length)) + tail
})
const STRICT = { strict: true }
const STRICT_AUTH = { strict: true, auth: true }

// The slowest texts known for /url-regex-safe, most of them found by hill climbing. Each makes about `size` characters.
exports.worstShapes = {
  // Many places to start a domain, and no TLD.
  '（www.': shape({}, '（www.'),
  'a.b。': shape({}, 'a.b。'),
  '62 ¡ and a dot': shape({}, `${'¡'.repeat(62)}.`),
  'strict: （www.1': shape(STRICT, '（www.1'),
  // The same, with a match that makes the search look at them.
  '（www. before a TLD': shape({}, `${'（www.'.repeat(400)}com `),
  '。localhost.cox': shape({}, '。localhost.cox'),
  'strict: （www.1.1.1.1': shape(STRICT, '（www.1.1.1.1'),
  // Names near or over the limit.
  'co.': shape({}, 'co.'),
  '.cox before a TLD': shape({}, `${'.cox'.repeat(120)}.co@co`),
  '.co 120 times': shape({}, `${'.co'.repeat(120)}//::`),
  'no TLDs, auth: .l.localhost': shape({ tlds: [], auth: true }, '.l.localhost'),
  'auth: 1.2.3.4': shape({ auth: true }, '1.2.3.4', 'a.', '.co'),
  '.s before localhost': shape({}, `http://www${'.s'.repeat(120)}.localhost `, '中 '),
  'auth: U+3000 and .co.': shape({ auth: true }, '\u3000.co.'),
  'é. before a TLD': shape({}, `${'é.'.repeat(120)}co,.`),
  'strict: www.': shape(STRICT, 'www.', '中 '),
  // Near misses.
  '1111: seven times': shape({}, `${'1111:'.repeat(7)}.`),
  's. in two-byte text': shape({}, 's.', '中 '),
  'strict, auth: //a@': shape(STRICT_AUTH, '//a@'),
  // Many matches where url-regex-safe has few or none.
  '.1.2.3.4.co1': shape({}, '.1.2.3.4.co1'),
  'no TLDs: ::? and U+3000': shape({ tlds: [] }, '::?\u3000'),
  'strict: //[::]': shape(STRICT, '//[::] '),
  'strict: [//www.[::1]': shape(STRICT, '[//www.[::1]'),
  'strict, auth: //[::]': shape(STRICT_AUTH, '//[::] '),
  'strict, auth: www.[::]': shape(STRICT_AUTH, 'www.[::] '),
  // Anchored, and failing at the end.
  'exact: a path': shape({ exact: true }, '/a.', 'a.com'),
  'exact, auth: @.': shape({ exact: true, auth: true }, '@.')
}
