export {
  addressScope,
  checkUrl,
  cleanUrl,
  createPolicy,
  displayUrl,
  engine,
  findUrls,
  isPublicHostname,
  isUrlHttp as default,
  isUrlHttp,
  normalizeUrl,
  parseHostList,
  testLines,
  urlKey
} from '../index.js'
export type {
  Accepted,
  CheckResult,
  Code,
  HostList,
  Link,
  Policy,
  PolicyOptions,
  Refused,
  RefusedLink,
  Scope
} from '../index.js'
