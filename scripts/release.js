'use strict'

// npm run release -- [--scope=@NAME] [--repository=URL]
//
// Runs on Linux or macOS, and publishes nothing. It builds:
// - one tarball that holds the binaries of every platform;
// - the tarballs of the two packages that stand in for url-http and url-regex-safe;
// - in target/registry/, the same release split by platform for the npm registry.

const fs = require('node:fs')
const path = require('node:path')
const { parseArgs } = require('node:util')
const { buildLibrary, writeIfChanged } = require('./cargo')
const { section } = require('./notices')
const { pack } = require('./pack')
const { LINKER_NOTICES, writeRegistryForm } = require('./registry')
const { repositoryAt, repositoryOfClone } = require('./repository')
const { fail, root, run } = require('./run')
const { TOOLS, WASM, findToolchain, installTargets, isInstalled } = require('./toolchain')

const STAND_INS = ['url-http', 'url-regex-safe']
const OLDEST_GLIBC = '2.17'
/** The oldest macOS that Node 18 runs on. */
const OLDEST_MACOS = { x86_64: '10.15', aarch64: '11.0' }
const ZIG_PACKAGES = ['ziglang==0.15.2', 'cargo-zigbuild==0.24.1']

/** Each folder of npm/ with its Rust target. */
const TARGETS = {
  'linux-x64-gnu': 'x86_64-unknown-linux-gnu',
  'linux-arm64-gnu': 'aarch64-unknown-linux-gnu',
  'linux-x64-musl': 'x86_64-unknown-linux-musl',
  'linux-arm64-musl': 'aarch64-unknown-linux-musl',
  'darwin-x64': 'x86_64-apple-darwin',
  'darwin-arm64': 'aarch64-apple-darwin',
  'win32-x64': 'x86_64-pc-windows-gnu'
}

const stage = path.join(root, 'target/package')

/** Installs Zig, which can link a binary for every system, and gives the folder of its programs. */
function installZig() {
  const folder = path.join(TOOLS, 'zig')
  if (!isInstalled('python3')) fail('A release needs python3, to install zig and cargo-zigbuild.')
  if (!fs.existsSync(path.join(folder, 'bin/pip'))) run('python3', ['-m', 'venv', folder])
  run(path.join(folder, 'bin/pip'), ['install', '--quiet', '--disable-pip-version-check', ...ZIG_PACKAGES])
  return path.join(folder, 'bin')
}

/** napi-build insists on a libnode for Windows, though the addon finds Node's functions as it loads. */
function writeLibnodeStubs() {
  const folder = path.join(TOOLS, 'libnode')
  writeIfChanged(path.join(folder, 'libnode.dll'), Buffer.alloc(0))
  writeIfChanged(path.join(folder, 'libnode.a'), Buffer.from('!<arch>\n'))
  return folder
}

/**
 * Zig links in its own runtime library, and for Windows MinGW's start-up code, so their notices must ship too.
 * @param {string} zig The folder of Zig's programs.
 */
function addLinkerNotices(zig) {
  const folder = run(path.join(zig, 'python'), ['-c', 'import ziglang; print(ziglang.__path__[0])']).trim()
  const files = {
    "Zig's compiler runtime": 'LICENSE',
    'MinGW-w64, in the Windows binary': 'lib/libc/mingw/COPYING',
    "LLVM's libunwind": 'lib/libunwind/LICENSE.TXT'
  }
  const sections = Object.entries(files).map(([title, file]) =>
    section([title], fs.readFileSync(path.join(folder, file), 'utf8'))
  )
  const heading = 'The native binaries of is-url-http also hold code of the following.\n'
  fs.writeFileSync(path.join(stage, LINKER_NOTICES), heading + sections.join(''))
}

function buildBinaries() {
  const zig = installZig()
  const LIBNODE_PATH = writeLibnodeStubs()
  addLinkerNotices(zig)
  for (const [folder, target] of Object.entries(TARGETS)) {
    const env = findToolchain(target) ?? fail(`Rust lacks ${target}.`)
    const linked = target.endsWith('-linux-gnu') ? `${target}.${OLDEST_GLIBC}` : target
    const MACOSX_DEPLOYMENT_TARGET = target.startsWith('aarch64') ? OLDEST_MACOS.aarch64 : OLDEST_MACOS.x86_64
    const library = buildLibrary(target, [`--target=${linked}`], {
      program: 'cargo-zigbuild',
      env: { ...env, LIBNODE_PATH, MACOSX_DEPLOYMENT_TARGET, PATH: [zig, env.PATH].join(path.delimiter) }
    })
    writeIfChanged(path.join(stage, 'npm', folder, 'is-url-http.node'), fs.readFileSync(library))
  }
}

/**
 * Copies what `npm pack` would take to `stage`, with a package.json that has no script to run at install.
 * @param {import('./repository').Repository | undefined} repository
 */
function stageFiles(repository) {
  fs.rmSync(stage, { recursive: true, force: true })
  const { files } = pack(root, '--dry-run')
  for (const file of files) fs.cpSync(path.join(root, file.path), path.join(stage, file.path))
  const manifest = { ...require('../package.json'), repository }
  const shipped = Object.entries(manifest).filter(
    ([field]) => !['scripts', 'devDependencies', 'ava', 'napi'].includes(field)
  )
  fs.writeFileSync(path.join(stage, 'package.json'), `${JSON.stringify(Object.fromEntries(shipped), null, 2)}\n`)
}

/**
 * In `npm run release --scope=@a`, with no `--`, npm keeps the flag and passes it on as `npm_config_scope`.
 * @type {(name: 'scope' | 'repository') => string | undefined}
 */
function readFlag(name) {
  const { values } = parseArgs({ options: { scope: { type: 'string' }, repository: { type: 'string' } } })
  return values[name] ?? process.env[`npm_config_${name}`]
}

function readScope() {
  const scope = readFlag('scope')
  if (scope && !/^@?[a-z\d][a-z\d._-]*$/.test(scope)) {
    fail(`--scope takes an npm scope, such as @example; got "${scope}".`)
  }
  return scope && scope.replace(/^@?/, '@')
}

function readRepository() {
  const url = readFlag('repository')
  // The message leaves the value out, as it may hold a token.
  if (url) return repositoryAt(url) ?? fail('--repository takes a git URL, such as https://github.com/example/repo.')
  const repository = repositoryOfClone(root)
  if (!repository) {
    console.warn('The remote origin is missing or local, so the manifests name no repository. See --repository.')
  }
  return repository
}

const scope = readScope()
const repository = readRepository()
installTargets([WASM, ...Object.values(TARGETS)])
run(process.execPath, ['scripts/build.js'])
stageFiles(repository)
buildBinaries()
const { filename, size } = pack(stage, '--pack-destination', root)
console.log(`${filename}: ${(size / 1e6).toFixed(2)} MB`)
for (const name of STAND_INS) console.log(pack(path.join(root, 'npm', name), '--pack-destination', root).filename)
const registry = path.join(root, 'target/registry')
for (const tarball of writeRegistryForm(stage, registry, scope)) {
  console.log(path.relative(root, path.join(registry, tarball.filename)))
}
