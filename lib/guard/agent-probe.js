'use strict'

// Finds out what a class of undici's does with its options. It goes by public behaviour alone, and sends nothing.

const { invalid } = require('../invalid')

/** No resolver gives an address for a name under `.invalid`. */
const HOST = 'is-url-http.invalid'

/**
 * An agent makes its pool and its client, which check their options, and only then refuses a request with no method.
 * @type {(Agent: any, options: object, protocol?: string) => string} The message of the first error.
 */
function complaintOf(Agent, options, protocol = 'http:') {
  let complaint = ''
  /** @type {(error: any) => void} */
  const onError = error => void (complaint ||= error.message)
  /** @type {(controller: unknown, error: unknown) => void} */
  const onResponseError = (_, error) => onError(error)
  try {
    const request = { origin: `${protocol}//${HOST}`, path: '/', method: '' }
    new Agent(options).dispatch(request, { onError, onResponseError, onRequestStart() {} })
  } catch (error) {
    onError(error)
  }
  return complaint
}

/** These make `EnvHttpProxyAgent` leave every connection to the connector. Other classes ignore them. */
const NO_OWN_PROXY = { httpProxy: '', httpsProxy: '', noProxy: '*' }

/**
 * Whether the class hands the option `connect` to its pools.
 * @type {(Agent: any, options: object) => boolean}
 */
const usesConnector = (Agent, options) =>
  ['http:', 'https:'].every(protocol => {
    let isUsed = false
    const connect = () => {}
    /** @type {(origin: unknown, given: any) => never} */
    function factory(_, given) {
      isUsed = given.connect === connect
      throw new Error('This request only checked the options of the pool')
    }
    complaintOf(Agent, { ...options, connect, factory }, protocol)
    return isUsed
  })

/**
 * Throws for a class that would connect without the guard, such as `ProxyAgent`.
 * @type {(Agent: any) => boolean} Whether it would take a proxy from the environment, as `EnvHttpProxyAgent` does.
 */
function wantsProxy(Agent) {
  if (typeof Agent?.prototype?.dispatch !== 'function' || !usesConnector(Agent, NO_OWN_PROXY)) {
    throw invalid("createDispatcher takes undici's Agent class first. For a proxy, add the option proxy.")
  }
  return !usesConnector(Agent, { httpProxy: `http://${HOST}`, httpsProxy: '', noProxy: '' })
}

/** The options that only some versions of undici have, each with a value that those versions refuse. */
const BAD_VALUES = {
  connectionWindowSize: -1,
  h2Options: { maxConcurrentStreams: -1 },
  initialWindowSize: -1,
  maxOrigins: -1,
  maxRedirections: -1,
  pingInterval: -1
}

/**
 * undici would refuse a bad value only at the first request, and would ignore an option that it does not have.
 * @type {(Agent: any, options: Record<string, unknown>) => void}
 */
function checkAgentOptions(Agent, options) {
  if (Object.keys(options).length === 0) return
  const usual = complaintOf(Agent, NO_OWN_PROXY)
  /** @type {(tried: object) => string} */
  const complaintAbout = tried => complaintOf(Agent, { ...NO_OWN_PROXY, ...tried }).replace(usual, '')
  const complaint = complaintAbout(options)
  if (complaint) throw invalid(`undici refused an option: ${complaint}`)
  for (const [name, value] of Object.entries(BAD_VALUES)) {
    if (name in options && !complaintAbout({ [name]: value })) {
      throw invalid(`This version of undici does not have the option ${name}`)
    }
  }
}

module.exports = { NO_OWN_PROXY, checkAgentOptions, wantsProxy }
