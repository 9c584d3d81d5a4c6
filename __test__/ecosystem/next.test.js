'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { createProject, onNode, writeFiles } = require('../helpers/ecosystem')
const { REPORT_FILES, logVersions, outputOfPage, reportOn, withServer } = require('./runtimes')

const route = (runtime, file) => `import { report } from '../../${file}'
  export const runtime = '${runtime}'
  export const dynamic = 'force-dynamic'
  export const GET = () => Response.json(report())`

const PACKAGES = ['next', 'react', 'react-dom', 'typescript', '@types/react', '@types/node', 'playwright-core']
const node = onNode(24)
const project = createProject(
  node,
  PACKAGES.map(name => `${name}@latest`),
  {
    ...REPORT_FILES,
    'app/layout.tsx': 'export default function Layout({ children }) { return <html><body>{children}</body></html> }',
    'app/page.tsx': `'use client'
    import { useEffect, useState } from 'react'
    import { checkUrl } from 'is-url-http'
    import { report } from '../report.mjs'
    export default function Page() {
      const [text, setText] = useState('')
      useEffect(() => setText(JSON.stringify(report())), [])
      const result = checkUrl('https://example.com')
      return <output title={result.ok ? result.href : result.message}>{text}</output>
    }`,
    'app/server/route.ts': route('nodejs', 'report.mjs'),
    'app/edge/route.ts': route('edge', 'report.mjs'),
    'app/edge-required/route.ts': route('edge', 'report.cjs')
  }
)

const NEXT = 'node_modules/next/dist/bin/next'

for (const [title, config, serverEngine] of [
  ['with no configuration', {}, 'wasm'],
  ['with serverExternalPackages', { serverExternalPackages: ['is-url-http'] }, 'native']
]) {
  test.serial(`${title}, client, server and edge code work, and the server has the ${serverEngine} engine`, async t => {
    logVersions(t, project, ['next', 'react', 'typescript'])
    writeFiles(project, { 'next.config.js': `module.exports = ${JSON.stringify(config)}` })
    node(project, 'node', [NEXT, 'build'], { IS_URL_HTTP_ENGINE: '' })
    t.false(JSON.parse(fs.readFileSync(path.join(project, 'tsconfig.json'), 'utf8')).compilerOptions.strict)
    await withServer(node, project, { args: [NEXT, 'start', '--hostname=127.0.0.1', '--port=0'] }, async address => {
      const get = async name => (await fetch(`${address}/${name}`)).json()
      t.deepEqual(await get('server'), reportOn(serverEngine))
      t.deepEqual(await get('edge'), reportOn('wasm'))
      t.deepEqual(await get('edge-required'), reportOn('wasm'))
      t.deepEqual(await outputOfPage(project, address), reportOn('wasm'))
    })
  })
}
