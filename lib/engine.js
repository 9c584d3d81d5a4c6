'use strict'

/** @returns {import('./types').Engine} */
function loadNative() {
  const system = `${process.platform}-${process.arch}`
  // Trying glibc and then musl is quicker and surer than guessing which is there.
  const folders = process.platform === 'linux' ? [`${system}-gnu`, `${system}-musl`] : [system]
  const failures = []
  for (const folder of folders) {
    const addon = { exports: { name: 'native' } }
    try {
      process.dlopen(addon, `${__dirname}/../npm/${folder}/is-url-http.node`)
      return /** @type {import('./types').Engine} */ (addon.exports)
    } catch (error) {
      failures.push(/** @type {Error} */ (error).message)
    }
  }
  throw new Error(
    `is-url-http has no working binary for ${system}. An install from git builds one in its "prepare" script, ` +
      `which --ignore-scripts skips.\n${failures.join('\n')}`
  )
}

module.exports = loadNative()
