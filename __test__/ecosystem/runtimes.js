'use strict'

// What the suites of runtimes and their tools share.

const { spawn } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { versionIn } = require('../helpers/ecosystem')
const { root, run } = require('../helpers/project')
const answers = require('./fixtures/expected.json')

const readFixture = name => fs.readFileSync(path.join(__dirname, 'fixtures', name), 'utf8')

// Files for a project. Its `report()` must give `reportOn(engine)`.
const REPORT_FILES = Object.fromEntries(
  ['answers.js', 'report.mjs', 'report.cjs'].map(name => [name, readFixture(name)])
)
const reportOn = engine => ({ engine, answers })

const logVersions = (t, project, names) => t.log(names.map(name => `${name} ${versionIn(project, name)}`).join(', '))

// Leaves the installed package as a build without Rust's WebAssembly target does.
function removeWasm(project) {
  const folder = path.join(project, 'node_modules/is-url-http/npm')
  fs.rmSync(path.join(folder, 'is-url-http.wasm'))
  for (const name of ['wasm-glue.js', 'wasm.js', 'wasm-command.js']) {
    fs.writeFileSync(path.join(folder, name), 'module.exports = undefined\n')
  }
  fs.writeFileSync(path.join(folder, 'wasm-import.mjs'), 'export const loadBuild = () => undefined\n')
}

// Starts a server on loopback, and lends its address once it has printed its port.
async function withServer(runOnNode, cwd, { program = 'node', args, portIn = /127\.0\.0\.1:(\d+)\D/ }, use) {
  const server = spawn(program, args, {
    cwd,
    env: { ...process.env, ...runOnNode.env, NO_COLOR: '1', IS_URL_HTTP_ENGINE: '' }
  })
  const exited = new Promise(resolve => server.on('exit', resolve))
  let output = ''
  try {
    const address = await new Promise((resolve, reject) => {
      const read = chunk => {
        const printed = portIn.exec((output += chunk))
        if (printed) resolve(`http://127.0.0.1:${printed[1]}`)
      }
      server.stdout.on('data', read)
      server.stderr.on('data', read)
      server.on('error', reject).on('exit', () => reject(new Error(`The server stopped:\n${output}`)))
    })
    return await use(address)
  } finally {
    if (server.kill()) await exited
  }
}

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update'
]

// The JSON that a page writes into its <output>, in the Chromium that CHROMIUM names, or else the one on the PATH.
async function outputOfPage(project, url) {
  const executablePath = process.env.CHROMIUM ?? run(root, 'which', ['chromium']).trim()
  const browser = await require(path.join(project, 'node_modules/playwright-core')).chromium.launch({
    executablePath,
    args: CHROMIUM_FLAGS
  })
  try {
    const page = await browser.newPage()
    const failed = new Promise((_, reject) => page.on('pageerror', reject))
    const read = page.goto(url).then(() => page.locator('output:not(:empty)').textContent({ timeout: 60_000 }))
    return JSON.parse(await Promise.race([failed, read]))
  } finally {
    await browser.close()
  }
}

module.exports = { REPORT_FILES, logVersions, outputOfPage, readFixture, removeWasm, reportOn, withServer }
