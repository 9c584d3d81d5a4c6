'use strict'

// `imports` in package.json picks the way that this runtime allows. Parcel ignores that field, so `alias` replaces this
// whole file for it.

exports.loadBuild = require('#wasm').loadBuild
