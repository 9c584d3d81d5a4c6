export {
  addressScope,
  checkUrl,
  createPolicy,
  engine,
  findUrls,
  isPublicHostname,
  isUrlHttp as default,
  isUrlHttp,
  normalizeUrl,
  parseHostList,
  testLines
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
