'use strict'

const test = require('ava')

const isBuilt = require('../../npm/wasm-glue') !== undefined

exports.isBuilt = isBuilt
exports.wasmTest = isBuilt ? test : title => test.skip(`${title} (needs Rust's WebAssembly target)`, () => {})
