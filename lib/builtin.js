'use strict'

/**
 * Loads one of Node's own modules, as in `builtin('node:dns', () => require('node:dns'))`. In an ESM bundle from
 * esbuild that `require` throws, and Node 20.16 and later have another way. The caller writes the `require`, because
 * webpack warns of one whose argument is a variable.
 * @template Module
 * @param {string} name
 * @param {() => Module} required
 * @returns {Module}
 */
function builtin(name, required) {
  try {
    return required()
  } catch (error) {
    if (process.getBuiltinModule === undefined) throw error
    return /** @type {Module} */ (process.getBuiltinModule(name))
  }
}

module.exports = { builtin }
