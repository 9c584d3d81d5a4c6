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
} from '../../index.js'
