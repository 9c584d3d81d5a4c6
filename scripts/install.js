'use strict'

// Installs the packages of the folder named on the command line, unless they are as new as its lock file.

const fs = require('node:fs')
const path = require('node:path')
const { root, run } = require('./run')

const folder = path.resolve(root, process.argv[2])

/** @type {(file: string) => number} */
const modified = file => fs.statSync(path.join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm', ['ci', '--ignore-scripts', '--include=dev'], { cwd: folder, stdio: 'inherit' })
}
