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

/** @type {(program: string) => boolean} */
const isInstalled = program => spawnSync(program, ['--version']).status === 0

/**
 * The environment in which cargo builds for a target.
 * @type {(target: string) => NodeJS.ProcessEnv | undefined}
 */
function findToolchain(target) {
  const library = path.join('lib/rustlib', target)
  if (fs.existsSync(path.join(run('rustc', ['--print=sysroot']).trim(), library))) return process.env
  if (!fs.existsSync(path.join(CONDA, library))) return undefined
  const PATH = [path.join(CONDA, 'bin'), process.env.PATH].join(path.delimiter)
  // conda-forge's Rust builds in its own folder. Otherwise the two compilers would keep rebuilding each other's work.
  return { ...process.env, PATH, CARGO_TARGET_DIR: path.join(root, 'target/conda') }
}

/** @param {string[]} targets */
function installTargets(targets) {
  const missing = targets.filter(target => !findToolchain(target))
  if (missing.length === 0) return
  const hasMamba = isInstalled('micromamba')
  const hasConda = fs.existsSync(path.join(CONDA, 'conda-meta'))
  // Where rustup cannot reach its server, it waits for ever.
  const timeout = hasMamba ? RUSTUP_PATIENCE_MS : undefined
  const components = missing.map(target => `rust-std-${target}`)
  if (!hasConda) {
    const { status } = spawnSync('rustup', ['component', 'add', ...components], { stdio: 'inherit', timeout })
    if (status === 0) return
  }
  if (!hasMamba) fail(`Rust lacks ${missing.join(', ')}. Adding targets takes a working rustup, or micromamba.`)
  const pinned = ['rust', ...components].map(name => `${name}=${CONDA_VERSION}`)
  run('micromamba', [hasConda ? 'install' : 'create', '--yes', '--prefix', CONDA, '--channel=conda-forge', ...pinned])
}

module.exports = { TOOLS, WASM, findToolchain, installTargets, isInstalled }

if (require.main === module) installTargets(process.argv.slice(2))
