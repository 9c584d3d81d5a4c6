'use strict'

// Finds or installs a Rust that builds for other targets: rustup's, or else conda-forge's in a folder of the project.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { fail, root, run } = require('./run')

const WASM = 'wasm32-unknown-unknown'
const TOOLS = path.join(root, 'target/tools')
const CONDA = path.join(TOOLS, 'rust')
/** conda-forge's compiler and standard libraries pair only at one version. */
const CONDA_VERSION = '1.94.0'
const RUSTUP_PATIENCE_MS = 45_000

/** @typedef {{ env: NodeJS.ProcessEnv, args: string[] }} Toolchain What cargo needs for a target. */

/** @type {(program: string) => boolean} */
const isInstalled = program => spawnSync(program, ['--version']).status === 0

/** @type {(target: string) => boolean} conda-forge has no standard library for these, so they build theirs. */
const buildsStd = target => /-musl$|-windows-gnu$/.test(target)

/** @type {(target: string) => Toolchain | undefined} */
function findToolchain(target) {
  const sysroot = run('rustc', ['--print=sysroot']).trim()
  if (fs.existsSync(path.join(sysroot, 'lib/rustlib', target))) return { env: process.env, args: [] }
  if (!fs.existsSync(path.join(CONDA, 'lib/rustlib', buildsStd(target) ? 'src' : target))) return undefined
  const PATH = [path.join(CONDA, 'bin'), process.env.PATH].join(path.delimiter)
  // In its own folder, or the two compilers would keep rebuilding each other's work.
  const env = { ...process.env, PATH, CARGO_TARGET_DIR: path.join(root, 'target/conda') }
  if (!buildsStd(target)) return { env, args: [] }
  return { env: { ...env, RUSTC_BOOTSTRAP: '1' }, args: ['-Zbuild-std=std,panic_unwind'] }
}

/** @param {string[]} targets */
function installTargets(targets) {
  const missing = targets.filter(target => !findToolchain(target))
  if (missing.length === 0) return
  const hasMamba = isInstalled('micromamba')
  const hasConda = fs.existsSync(path.join(CONDA, 'conda-meta'))
  // Where rustup cannot reach its server, it waits for ever.
  const timeout = hasMamba ? RUSTUP_PATIENCE_MS : undefined
  if (!hasConda && spawnSync('rustup', ['target', 'add', ...missing], { stdio: 'inherit', timeout }).status === 0) return
  if (!hasMamba) fail(`Rust lacks ${missing.join(', ')}. Adding targets takes a working rustup, or micromamba.`)
  const packages = new Set(['rust', ...missing.map(target => (buildsStd(target) ? 'rust-src' : `rust-std-${target}`))])
  const pinned = [...packages].map(name => `${name}=${CONDA_VERSION}`)
  run('micromamba', [hasConda ? 'install' : 'create', '--yes', '--prefix', CONDA, '--channel=conda-forge', ...pinned])
}

module.exports = { TOOLS, WASM, findToolchain, installTargets, isInstalled }

if (require.main === module) installTargets(process.argv.slice(2))
