'use strict'

const { createPolicy, parseHostList } = require('../..')
const { flat, listedHosts } = require('../inputs')
const { measure, report } = require('../measure')

/** @type {Record<string, (host: string) => string>} */
const SYNTAXES = {
  'hosts file': host => `0.0.0.0 ${host}`,
  wildcards: host => `*.${host}`,
  'ad blocker': host => `||${host}^$important`,
  dnsmasq: host => `local=/${host}/`,
  Unbound: host => `local-zone: "${host}." always_nxdomain`,
  RPZ: host => `${host} CNAME .`,
  origins: host => `https://${host}:8443`
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const policies = Object.entries({ 'one entry': 1, '400,000 entries': 400_000 }).map(([name, count]) => ({
    name,
    policy: createPolicy({ blockHosts: listedHosts(count) })
  }))
  const messages = flat(corpus.slice(0, 4000).map(url => `Have you seen ${url} yet? It came up at lunch.`))
  report(
    'policy.find on a chat message',
    measure(Object.fromEntries(policies.map(({ name, policy }) => [name, policy.find])), messages)
  )
  const deriving = policies.map(({ name, policy }) => [
    name,
    (/** @type {string} */ base) => policy.with({ base }).dispose()
  ])
  report(
    'policy.with({ base })',
    measure(
      Object.fromEntries(deriving),
      messages.map((_, index) => `https://example.com/${index}`)
    )
  )

  console.log('\nParsing and compiling a million lines')
  for (const [syntax, write] of Object.entries(SYNTAXES)) {
    const text = Buffer.from(
      listedHosts(1e6)
        .map(host => `${write(host)}\n`)
        .join('')
    ).toString()
    const use = syntax === 'origins' ? 'allow' : 'block'
    const { time } = measure(
      { time: list => createPolicy({ [`${use}Hosts`]: parseHostList(list, { use }).hosts }).dispose() },
      [text],
      2
    )
    console.log(`  ${syntax.padEnd(28)}${(time / 1e6).toFixed(0).padStart(11)} ms`)
  }
}
