'use strict'

// Splits a release for the npm registry: a root package with no binary, and an optional package for each platform.

const fs = require('node:fs')
const path = require('node:path')
const { pack } = require('./pack')
const { fail } = require('./run')

const LOADER = 'lib/engine/index.js'
const NOTICES = 'npm/THIRD-PARTY-NOTICES.txt'
/** For what only the native binaries hold. A release has this file, and a build for one machine does not. */
const LINKER_NOTICES = 'npm/LINKER-NOTICES.txt'
const LIBC = /** @type {Record<string, string>} */ ({ gnu: 'glibc', musl: 'musl' })

/** @type {(folder: string, manifest: object) => void} */
const writeManifest = (folder, manifest) =>
  fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)

/**
 * Splits the files of the all-in-one package into tarballs.
 * @param {string} stage The folder of that package. It is not changed.
 * @param {string} destination The folder for the tarballs. It is emptied first.
 * @param {string} [scope] The npm scope of the platform packages, such as `@example`.
 */
function writeRegistryForm(stage, destination, scope) {
  const manifest = JSON.parse(fs.readFileSync(path.join(stage, 'package.json'), 'utf8'))
  const { name, version, license, engines, repository } = manifest
  const platforms = fs
    .readdirSync(path.join(stage, 'npm'))
    .filter(folder => fs.existsSync(path.join(stage, 'npm', folder, `${name}.node`)))
  const scopedName = scope ? `${scope}/${name}` : name
  const packageOf = (/** @type {string} */ platform) => `${scopedName}-${platform}`
  // The version is in the file's name, so that the root package never loads the binary of another release.
  const binary = `${name}-${version}.node`
  const work = path.join(destination, 'work')
  const rootFolder = path.join(work, name)
  fs.rmSync(destination, { recursive: true, force: true })
  fs.cpSync(stage, rootFolder, { recursive: true })
  const licences = ['LICENSE', NOTICES]
  if (fs.existsSync(path.join(stage, LINKER_NOTICES))) {
    licences.push(LINKER_NOTICES)
    fs.rmSync(path.join(rootFolder, LINKER_NOTICES))
  }

  for (const platform of platforms) {
    const folder = path.join(work, platform)
    const [os, cpu, libc] = platform.split('-')
    fs.renameSync(path.join(rootFolder, 'npm', platform), folder)
    fs.renameSync(path.join(folder, `${name}.node`), path.join(folder, binary))
    for (const file of licences) {
      fs.copyFileSync(path.join(stage, file), path.join(folder, path.basename(file)))
    }
    const description = `The ${platform} binary of ${name}. Install that package, not this one.`
    const needs = { engines, os: [os], cpu: [cpu], libc: libc && [LIBC[libc]] }
    writeManifest(folder, {
      name: packageOf(platform),
      version,
      description,
      license,
      repository,
      main: binary,
      preferUnplugged: true,
      ...needs
    })
  }
  writeManifest(rootFolder, {
    ...manifest,
    optionalDependencies: Object.fromEntries(platforms.map(platform => [packageOf(platform), version]))
  })
  const loader = fs.readFileSync(path.join(rootFolder, LOADER), 'utf8')
  const pointed = loader.replace("PLATFORM_PACKAGE = ''", `PLATFORM_PACKAGE = '${packageOf('PLATFORM')}/${binary}'`)
  if (pointed === loader) fail(`${LOADER} has no PLATFORM_PACKAGE.`)
  fs.writeFileSync(path.join(rootFolder, LOADER), pointed)

  const tarballs = [...platforms, name].map(folder => pack(path.join(work, folder), '--pack-destination', destination))
  fs.rmSync(work, { recursive: true })
  return tarballs
}

module.exports = { LINKER_NOTICES, writeRegistryForm }
