'use strict'

// Between them these use every option, which options.test.js checks.
exports.POLICIES = [
  {},
  { base: 'https://example.com/a/b?q', spaces: false },
  { defaultScheme: 'https', extraTlds: ['local'], schemeless: 'all', refused: true },
  { defaultScheme: 'http', strict: true, credentials: true },
  { schemes: ['https'], ports: [443, 8080], hosts: 'any', schemeless: false, escapes: [] },
  {
    allowHosts: ['*.com', 'example.org', '0.0.0.0/1'],
    blockHosts: ['*.www.com', '=example.com', 'example.org/a', '::/1']
  },
  { network: 'public', allowAddresses: ['10.0.0.0/8'], hosts: 'any', credentials: true },
  {
    network: 'public',
    schemes: ['https'],
    allowHosts: ['*.com/a', 'https://*.org:*', 'example.com:8080'],
    blockHosts: ['http://a.io'],
    trustHosts: ['http://.localhost', '0.0.0.0/1', '*.io']
  },
  {
    lookalikes: false,
    unwrap: true,
    removeParams: ['b*'],
    keepParams: ['utm_id'],
    sortQuery: true,
    stripTrailingSlash: true
  },
  { protectHosts: ['exampie.com', 'vvww.com', 'bucher.de'], onlyParams: ['a', 'q'], stripFragment: true }
]
