'use strict'

// Checks the formatting and runs the linters. Clippy comes last, as it is by far the slowest.

const { OTHER_MANIFESTS } = require('./cargo')
const { longLines } = require('./line-length')
const { fail, run } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

/** @type {(program: string, ...args: string[]) => void} */
const check = (program, ...args) => void run(program, args, { stdio: 'inherit' })

/** @type {(args: string[], env?: NodeJS.ProcessEnv) => void} */
const clippy = (args, env = process.env) =>
  void run('cargo', ['clippy', '--locked', ...args, '--', '-D', 'warnings'], { stdio: 'inherit', env })

check(process.execPath, 'scripts/format.js', '--check')
const tooLong = longLines()
if (tooLong.length > 0) fail(tooLong.join('\n'))
check('npm', 'exec', '--', 'oxlint', '--deny-warnings')
check('npm', 'run', 'types')

clippy(['--workspace', '--all-targets'])
for (const manifest of OTHER_MANIFESTS) clippy([manifest, '--all-features', '--all-targets'])
// Some code is compiled for WebAssembly alone.
const toolchain = findToolchain(WASM)
if (toolchain) {
  const env = { ...toolchain, RUSTFLAGS: '-C target-feature=+simd128' }
  clippy(['--lib', `--target=${WASM}`, '--features=wasm'], env)
  clippy(['--lib', `--target=${WASM}`, '--manifest-path=build/lzma/Cargo.toml'], env)
}
