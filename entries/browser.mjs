// The root entry for `import` in a browser bundle, which drops index.js and the WebAssembly unless they are used.

export { isUrlHttp as default, isPublicHostname, isUrlHttp } from '../lib/browser-rule.js'
export {
  addressScope,
  checkUrl,
  cleanUrl,
  createPolicy,
  displayUrl,
  findUrls,
  normalizeUrl,
  parseHostList,
  testLines,
  urlKey
} from '../index.js'
export { engine } from '../lib/engine-name.js'
