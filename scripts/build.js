'use strict'

// Builds the addon for this machine into npm/. It needs only Node and Rust.

const path = require('node:path')
const { domainToUnicode } = require('node:url')
const { buildLibrary, writeIfChanged } = require('./cargo')
const { root, run } = require('./run')

const isMusl = /^host: .*-musl/m.test(run('rustc', ['-vV']))
const libc = process.platform === 'linux' ? (isMusl ? '-musl' : '-gnu') : ''
// A static C runtime, musl's default, cannot go into a shared library.
const env = isMusl ? { ...process.env, RUSTFLAGS: '-C target-feature=-crt-static' } : process.env

const folder = `${process.platform}-${process.arch}${libc}`
const addon = path.join(root, 'npm', folder, 'is-url-http.node')
buildLibrary(addon, ['--features=node'], { env })

/** @type {(name: string, text: string) => void} */
const writeText = (name, text) => writeIfChanged(path.join(root, 'npm', name), Buffer.from(`module.exports = '${text}'\n`))

/** @type {string[]} */
const tlds = require(addon).tlds()
writeText('tlds.js', tlds.join(' '))
writeText('unicode-tlds.js', tlds.filter(tld => tld.startsWith('xn--')).map(tld => domainToUnicode(tld)).join(' '))
