'use strict'

const { awkwardUrl } = require('./awkward')

const PLAIN = ['https://example.com', 'http://example.org/a', 'HTTP://Example.com:80', 'http://a.io/é', 'nope', '']
const SPACES = [' ', '\t', '\u00a0', '\u3000', '\ufeff', '\u0085', '\0']

// Lines of URLs with every kind of line end, some padded and a few not UTF-8.
exports.awkwardFile = (random, lines, makeLine = awkwardUrl) => {
  const { chance, pick } = random
  const padding = () => (chance(10) ? pick(SPACES) : '')
  const parts = Array.from({ length: lines }, () => [
    padding() + (chance(50) ? pick(PLAIN) : makeLine(random)) + padding(),
    chance(2) ? [0xff] : '',
    pick(['\n', '\n', '\r\n', '\r'])
  ])
  return Buffer.concat(parts.flat().map(part => Buffer.from(part)))
}
