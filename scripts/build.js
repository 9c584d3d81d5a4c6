'use strict'

// Builds the addon for this machine into npm/. It needs only Node and Rust.

const path = require('node:path')
const { buildLibrary } = require('./cargo')
const { root, run } = require('./run')

const isMusl = /^host: .*-musl/m.test(run('rustc', ['-vV']))
const libc = process.platform === 'linux' ? (isMusl ? '-musl' : '-gnu') : ''
// A static C runtime, musl's default, cannot go into a shared library.
const env = isMusl ? { ...process.env, RUSTFLAGS: '-C target-feature=-crt-static' } : process.env

const folder = `${process.platform}-${process.arch}${libc}`
buildLibrary(path.join(root, 'npm', folder, 'is-url-http.node'), ['--features=node'], { env })
