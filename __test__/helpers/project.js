'use strict'

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')

const root = path.join(__dirname, '../..')

const temporary = []
process.on('exit', () => temporary.forEach(folder => fs.rmSync(folder, { recursive: true, force: true })))

function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'is-url-http-')))
  temporary.push(folder)
  return folder
}

// Without the npm_* variables of the enclosing `npm test`, as in a user's shell.
const userEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')))

const run = (cwd, program, args, env) =>
  execFileSync(program, args, {
    cwd,
    env: { ...userEnv, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: 'pipe',
    shell: process.platform === 'win32' && program === 'npm'
  })

function pack() {
  const folder = temporaryFolder()
  run(root, 'npm', ['pack', '--ignore-scripts', '--pack-destination', folder])
  return path.join(folder, fs.readdirSync(folder)[0])
}

// An empty project outside the checkout, with the package installed in it.
function install(...args) {
  const folder = temporaryFolder()
  fs.writeFileSync(path.join(folder, 'package.json'), '{"private":true,"type":"commonjs"}')
  run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...args])
  return folder
}

module.exports = { install, pack, root, run, temporaryFolder }
