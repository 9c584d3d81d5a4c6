'use strict'

const { createPolicy } = require('../..')
const { urlField } = require('../../entries/form')
const { hostileTypedUrls } = require('../../__test__/helpers/hostile')
const { MAX_LENGTH } = require('../../lib/text')
const { flat } = require('../inputs')
const { measure } = require('../measure')
const { reportGrowth } = require('./hostile-growth')

module.exports = () => {
  const { check } = urlField()
  reportGrowth('Hostile URLs: urlField', hostileTypedUrls, check)

  const contenders = { urlField: check, checkUrl: createPolicy({ defaultScheme: 'https', network: 'public' }).check }
  const inputs = {
    ...Object.fromEntries(Object.entries(hostileTypedUrls).map(([name, make]) => [name, make(MAX_LENGTH)])),
    'over the limit': 'a'.repeat(50 * MAX_LENGTH)
  }
  console.log(`\nHostile URLs at the length limit, in ms for ${Object.keys(contenders).join(' and ')}`)
  for (const [name, input] of Object.entries(inputs)) {
    const times = Object.values(measure(contenders, flat([input]), 3))
    console.log(`  ${name.padEnd(28)}${times.map(time => (time / 1e6).toFixed(2).padStart(10)).join('')}`)
  }
}
