'use strict'

const { CRATES } = require('./cargo')
const { run } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

/** @type {(program: string, ...args: string[]) => void} */
const check = (program, ...args) => void run(program, args, { stdio: 'inherit' })

check(process.execPath, 'scripts/format.js', '--check')
for (const { manifest, features } of CRATES) {
  const crate = [`--manifest-path=${manifest}`, `--features=${features}`]
  check('cargo', 'clippy', ...crate, '--locked', '--all-targets', '--', '-D', 'warnings')
}
// Some code is compiled for WebAssembly alone.
const toolchain = findToolchain(WASM)
for (const args of toolchain ? [['--features=wasm'], ['--manifest-path=build/lzma/Cargo.toml']] : []) {
  const env = { ...toolchain?.env, RUSTFLAGS: '-C target-feature=+simd128' }
  run('cargo', ['clippy', '--locked', '--lib', `--target=${WASM}`, ...args, '--', '-D', 'warnings'], {
    stdio: 'inherit',
    env
  })
}
check('npm', 'exec', '--', 'oxlint', '--deny-warnings')
check('npm', 'exec', '--', 'tsc')
