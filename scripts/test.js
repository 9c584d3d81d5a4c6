'use strict'

// Runs the Rust tests, and then the whole ava suite on each engine.

const { run } = require('./run')

run('cargo', ['test', '--locked'], { stdio: 'inherit' })
for (const engine of ['native', 'wasm']) {
  if (engine === 'wasm' && require('../npm/wasm') === '') {
    console.log('Skipped the suite on the WebAssembly engine, which was not built.')
    continue
  }
  console.log(`\nOn the ${engine} engine:`)
  run('npm', ['exec', '--', 'ava'], { stdio: 'inherit', env: { ...process.env, IS_URL_HTTP_ENGINE: engine } })
}
