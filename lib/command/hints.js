'use strict'

const fs = require('node:fs')
const { isPublicHostname } = require('../functions')

/** @type {(name: string) => boolean} */
const isFile = name => fs.existsSync(name) && fs.statSync(name).isFile()

/**
 * A hint for a file's name that was given in place of a URL or a host. `example.com` may name a file by chance, so a
 * name under a TLD gets none unless it was refused.
 * @type {(text: string, isRefused: boolean, flag: string) => string | undefined}
 */
function fileHint(text, isRefused, flag) {
  if (!isRefused && isPublicHostname(text)) return undefined
  return isFile(text) ? `${text} is a file. To read it, use ${flag} ${text}` : undefined
}

module.exports = { fileHint }
