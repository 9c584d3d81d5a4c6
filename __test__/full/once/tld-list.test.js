'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { root, run, temporaryFolder } = require('../../helpers/project')

test('TLD_LIST replaces the bundled list, and a malformed one fails the build at its line', t => {
  const folder = temporaryFolder()
  const list = path.join(folder, 'tlds.txt')
  const env = { TLD_LIST: list, CARGO_TARGET_DIR: path.join(root, 'target/tld-list') }
  const build = () => run(root, 'cargo', ['build', '--locked', '--message-format=json'], env)

  fs.writeFileSync(list, '# Version 1\nORG\nCORPORATION\n')
  const addon = path.join(folder, 'addon.node')
  fs.copyFileSync(JSON.parse(build().match(/"[^"]*is_url_http\.(so|dylib|dll)"/)[0]), addon)
  const verdicts = ['org', 'corporation', 'com'].map(tld => Boolean(require(addon).isUrlHttp(`https://example.${tld}`)))
  t.deepEqual(verdicts, [true, true, false])

  fs.writeFileSync(list, '# Version 2\nORG\nCO.UK\n')
  t.throws(build, { message: /tlds\.txt: line 3: "CO\.UK"/ })
})
