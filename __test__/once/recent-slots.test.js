'use strict'

// The native engine has Node-API's finalisers, and needs no stand-in for this.
delete globalThis.FinalizationRegistry

const { isBuilt, wasmTest: test } = require('../helpers/wasm')

if (isBuilt) process.env.IS_URL_HTTP_ENGINE = 'wasm'

const { createPolicy } = require('is-url-http')
const { compiledOf } = require('../../lib/policy')

const blocking = count => Array.from({ length: count }, (_, index) => createPolicy({ blockHosts: [`a${index}.com`] }))

test('without FinalizationRegistry, policies do not pile up in the engine', t => {
  blocking(2000)
  t.true(compiledOf(createPolicy()).handle < 200)
})

test('a policy that was put out answers as before, alone and merged', t => {
  const policies = blocking(500)
  const secure = createPolicy({ schemes: ['https'] })
  for (const [index, policy] of policies.entries()) {
    const urls = [`https://a${index}.com`, `https://a${index + 1}.com`, 'http://b.com']
    t.deepEqual(
      [...urls.map(secure.with(policy).test), ...urls.map(policy.test)],
      [false, true, false, false, true, true]
    )
  }
})

test('disposing a policy that was put out frees no other', t => {
  const [old, recent] = [blocking(200), blocking(200)]
  for (const policy of old) policy.dispose()
  t.true(recent.every((policy, index) => !policy.test(`https://a${index}.com`)))
  t.throws(() => old[0].test(''), { message: /disposed/ })
})
