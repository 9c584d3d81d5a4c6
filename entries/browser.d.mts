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
  FindOptions,
  HostList,
  Link,
  Policy,
  PolicyOptions,
  Refused,
  RefusedLink,
  Scope
} from '../index.js'
