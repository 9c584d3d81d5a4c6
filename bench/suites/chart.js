'use strict'

// Draws docs/speed.svg. It changes a file of the project, so it runs only with --only=chart.

const fs = require('node:fs')
const path = require('node:path')
const urlHttp = require('url-http')
const { isURL } = require('validator')
const { isUrlHttp, normalizeUrl, testLines } = require('../..')
const { VALIDATOR_OPTIONS } = require('../inputs')
const { measure } = require('../measure')

const LABELS_WIDTH = 130
const BARS_WIDTH = 400
const ROW_HEIGHT = 26
const TITLE_HEIGHT = 38
const OURS = ['normalizeUrl', 'isUrlHttp', 'testLines']

/** @type {(title: string, rates: [string, number][]) => string} */
function draw(title, rates) {
  const fastest = Math.max(...rates.map(([, rate]) => rate))
  const rows = rates.map(([name, rate], index) => {
    const top = TITLE_HEIGHT + index * ROW_HEIGHT
    const width = Math.ceil((BARS_WIDTH * rate) / fastest)
    const fill = OURS.includes(name) ? '#0969da' : '#8c959f'
    return [
      `<text x="${LABELS_WIDTH - 8}" y="${top + 14}" text-anchor="end">${name}</text>`,
      `<rect x="${LABELS_WIDTH}" y="${top}" width="${width}" height="18" fill="${fill}"/>`,
      `<text x="${LABELS_WIDTH + width + 6}" y="${top + 14}">${rate.toPrecision(rate < 100 ? 2 : 3)}</text>`
    ].join('')
  })
  const size = `width="${LABELS_WIDTH + BARS_WIDTH + 50}" height="${TITLE_HEIGHT + rates.length * ROW_HEIGHT + 4}"`
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="12" y="22" font-weight="bold">${title}</text>`,
    ...rows,
    '</svg>\n'
  ].join('\n')
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const bytes = Buffer.from(corpus.join('\n'))
  const isValid = (/** @type {string} */ url) => isURL(url, VALIDATOR_OPTIONS)
  const canParse = (/** @type {string} */ url) => URL.canParse(url)
  const times = measure(
    { 'validator isURL': isValid, 'url-http': urlHttp, 'URL.canParse': canParse, normalizeUrl, isUrlHttp },
    corpus,
    60
  )
  times.testLines = measure({ testLines }, [bytes], 600).testLines / corpus.length
  const rates = Object.entries(times).map(([name, time]) => [name, 1e3 / time])
  const title = `Millions of real URLs a second, on Node ${process.versions.node.split('.')[0]}`
  fs.writeFileSync(path.join(__dirname, '../../docs/speed.svg'), draw(title, /** @type {[string, number][]} */ (rates)))
}
