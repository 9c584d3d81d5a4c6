'use strict'

const start = process.hrtime.bigint()
require(process.argv[2])('https://example.com/')
const elapsed = process.hrtime.bigint() - start
process.stdout.write(String(Number(elapsed) / 1e6))
