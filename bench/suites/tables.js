'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { temporaryFolder } = require('../../__test__/helpers/project')
const { compareScripts } = require('../processes')

/** @param {string[]} corpus */
module.exports = corpus => {
  const rows = corpus.map(
    (url, index) =>
      `${index},${index % 5 ? 'Acme' : '"Acme, Inc."'},${url.includes(',') ? `"${url}"` : url},${index % 90}.50\r\n`
  )
  const file = path.join(temporaryFolder(), 'table.csv')
  const bytes = Buffer.from(rows.join(''))
  fs.writeFileSync(file, 'id,name,url,price\r\n')
  for (let count = 0; count < 1e7; count += rows.length) fs.appendFileSync(file, bytes)
  const command = ['../bin/is-url-http.js', '--column=url', '--file', file]
  compareScripts(
    'Filtering 10 million rows',
    { 'csv-parse and url-http': ['csv-filter.js', file], 'is-url-http --column': command },
    1
  )
}
