'use strict'

const { run } = require('./run')

/** @type {(program: string, ...args: string[]) => void} */
const check = (program, ...args) => void run(program, args, { stdio: 'inherit' })

for (const [crate, ...features] of [['.', '--features=node,wasm'], ['fuzz'], ['bench/floor']]) {
  const manifest = `--manifest-path=${crate}/Cargo.toml`
  check('cargo', 'fmt', manifest, '--check')
  check('cargo', 'clippy', manifest, '--locked', '--all-targets', ...features, '--', '-D', 'warnings')
}
check('npm', 'exec', '--', 'oxlint', '--deny-warnings')
check('npm', 'exec', '--', 'tsc')
