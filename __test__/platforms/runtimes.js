'use strict'

// node __test__/platforms/runtimes.js TARBALL [COMMAND]...
// Each command starts a runtime, such as `bun` or `wine node.exe`; with none, this Node. Each must load its binary and
// give the answers that WebAssembly gives here.

const assert = require('node:assert/strict')
const { execSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { addProbe } = require('../helpers/probe')
const { install } = require('../helpers/project')

const [tarball, ...commands] = process.argv.slice(2)
const here = `"${process.execPath}"`
const project = install('--ignore-scripts', path.resolve(tarball))
addProbe(project, Number(process.env.TEST_URLS ?? 100_000))
fs.writeFileSync(path.join(project, 'urls.txt'), '\ufeffhttps://É.fr\r\nhttp://example.com/a')

// Through files, as Node cannot use a pipe under Wine.
function output(command, args, engine) {
  const options = { cwd: project, env: { ...process.env, IS_URL_HTTP_ENGINE: engine } }
  const read = file => fs.readFileSync(path.join(project, file), 'utf8')
  try {
    execSync(`${command} ${args} < urls.txt > out.txt 2> error.txt`, options)
  } catch (error) {
    throw new Error(read('error.txt'), { cause: error })
  }
  return read('out.txt')
}

const expected = output(here, 'probe.js', 'wasm')
assert.match(expected, /^wasm [\da-f]{64}/)

for (const command of commands.length > 0 ? commands : [here]) {
  assert.equal(output(command, 'probe.js', ''), expected.replace('wasm', 'native'), command)
  assert.equal(output(command, 'probe.js', 'wasm'), expected, command)
  const hrefs = output(command, 'node_modules/is-url-http/bin/is-url-http.js --normalize', '')
  assert.equal(hrefs, 'https://xn--9ca.fr/\nhttp://example.com/a\n', command)
  console.log(`ok: ${command}`)
}
