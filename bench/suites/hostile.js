'use strict'

const { normalizeUrl } = require('../..')
const { hostileUrls } = require('../../__test__/helpers/hostile')

const SIZES = [2 ** 17, 2 ** 19, 2 ** 21]

module.exports = () => {
  console.log(`\nHostile URLs: normalizeUrl, ns a character at ${SIZES.join(', ')} characters. Level is linear.`)
  for (const [name, make] of Object.entries(hostileUrls)) {
    const costs = SIZES.map(size => {
      const url = make(size)
      const times = [0, 1, 2].map(() => {
        const start = process.hrtime.bigint()
        normalizeUrl(url)
        return Number(process.hrtime.bigint() - start)
      })
      return (Math.min(...times) / size).toFixed(1).padStart(9)
    })
    console.log(`  ${name.padEnd(28)}${costs.join('')}`)
  }
}
