'use strict'

const isUrlHttp = require('..')

const urls = process.argv.slice(2)
if (urls.length === 0) console.error('Usage: npm start -- URL...')
for (const url of urls) console.log(`${isUrlHttp(url)}\t${url}`)
