'use strict'

// The root entry for Cloudflare's workerd. Under an old compatibility date, its `URL` does not follow the URL Standard.
// So even `isUrlHttp` runs on the WebAssembly here, unless the package was built without it.

const { loadBuild } = require('../lib/engine/wasm/load')

module.exports = loadBuild() ? require('../index.js') : require('./without-wasm/index.js')
