'use strict'

const urlHttp = require('url-http')
const { checkUrl, createPolicy } = require('../..')
const { refusedUrls } = require('../inputs')
const { measure, report } = require('../measure')

/** @param {string[]} corpus */
module.exports = corpus => {
  const hosts = [...new Set(corpus.map(url => checkUrl(url).hostname).filter(Boolean))]
  /**
   * Real hosts, spread over the corpus, and made-up ones once those run out.
   * @type {(count: number) => string[]}
   */
  const list = count =>
    Array.from(
      { length: count },
      (_, index) => hosts[index * Math.max(1, Math.floor(hosts.length / count))] ?? `host${index}.example.com`
    )
  const allowed = new Set(list(1000))

  /** @param {string} url */
  function parseAndLookUp(url) {
    try {
      return allowed.has(new URL(url).hostname)
    } catch {
      return false
    }
  }
  const policy = createPolicy({ allowHosts: allowed })
  const origins = createPolicy({ allowHosts: list(1000).map(host => `https://${host}`) })
  const contenders = {
    'new URL and a Set': parseAndLookUp,
    'policy.test': policy.test,
    'policy.test, as origins': origins.test
  }
  report('An allowlist of 1,000 hosts', measure(contenders, corpus))

  for (const [kind, prefix] of [
    ['hosts', ''],
    ['wildcards', '*.']
  ]) {
    const policies = [10, 1000, 100_000].map(count => {
      const allowHosts = list(count).map(host =>
        prefix && /[a-z]$/.test(host) ? prefix + host.replace(/^www\./, '') : host
      )
      return [`${count} ${kind}`, createPolicy({ allowHosts }).test]
    })
    report(`policy.test by the number of ${kind}`, measure(Object.fromEntries(policies), corpus))
  }

  const explaining = {
    'url-http': urlHttp,
    'checkUrl with options': (/** @type {string} */ url) => checkUrl(url, { network: 'public' }),
    'checkUrl with a base': (/** @type {string} */ url) =>
      checkUrl(url, { base: 'https://example.com/a', credentials: true }),
    'policy.test, strict': createPolicy({ strict: true }).test
  }
  report('Options on real URLs', measure(explaining, corpus))
  const refused = refusedUrls(corpus).filter(url => !checkUrl(url).ok)
  report('Explaining refused URLs', measure({ 'url-http': urlHttp, checkUrl }, refused))
}
