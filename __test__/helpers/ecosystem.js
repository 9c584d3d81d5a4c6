'use strict'

// For the suites of `npm run test:ecosystem`, which install the release beside the latest of other packages.

const fs = require('node:fs')
const path = require('node:path')
const { version } = require('../../package.json')
const { root, run, temporaryFolder } = require('./project')

// Where `npm run release` writes, unless RELEASE_FOLDER says otherwise.
const tarballOf = file => path.resolve(process.env.RELEASE_FOLDER ?? root, file)
const TARBALL = tarballOf(`is-url-http-${version}.tgz`)

const QUIET = {
  NEXT_TELEMETRY_DISABLED: '1',
  WRANGLER_SEND_METRICS: 'false',
  YARN_ENABLE_TELEMETRY: '0',
  DO_NOT_TRACK: '1'
}

// The latest Node of a major version, from npm's packages of it. Gives a function that runs a program with that Node
// first on the PATH, as `node` itself or as the Node of `npm` and `npx`.
function onNode(major) {
  const name = `node-${{ darwin: 'bin-darwin', win32: 'win' }[process.platform] ?? process.platform}-${process.arch}`
  const folder = path.join(root, 'target/tools/node', String(major))
  fs.mkdirSync(folder, { recursive: true })
  run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--ignore-scripts', '--prefix=.', `${name}@${major}`])
  const PATH = [path.join(folder, 'node_modules', name, 'bin'), process.env.PATH].join(path.delimiter)
  const env = { ...QUIET, PATH }
  return Object.assign((cwd, program, args, more) => run(cwd, program, args, { ...env, ...more }), { env })
}

function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    fs.writeFileSync(path.join(folder, name), typeof contents === 'string' ? contents : JSON.stringify(contents))
  }
  return folder
}

// A project outside the checkout with the release, those packages and those files in it.
function createProject(runOnNode, packages, files = {}) {
  const folder = writeFiles(temporaryFolder(), { 'package.json': { private: true }, ...files })
  runOnNode(folder, 'npm', ['install', '--no-audit', '--no-fund', '--ignore-scripts', TARBALL, ...packages])
  return folder
}

const versionIn = (project, name) =>
  JSON.parse(fs.readFileSync(path.join(project, 'node_modules', name, 'package.json'), 'utf8')).version

module.exports = { TARBALL, createProject, onNode, tarballOf, versionIn, writeFiles }
