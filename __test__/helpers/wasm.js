'use strict'

const test = require('ava')

const isBuilt = require('../../npm/wasm') !== ''

exports.wasmTest = isBuilt ? test : title => test.skip(`${title} (needs Rust's WebAssembly target)`, () => {})
