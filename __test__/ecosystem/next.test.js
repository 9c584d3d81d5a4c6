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

// Next.js wraps the global fetch. This asks its own server, which the first guard allows and the second does not.
const GUARDED_ROUTE = `import { createFetch } from 'is-url-http/fetch'
  const guards = [createFetch({ network: 'any' }), createFetch()]
  export async function GET(request: Request) {
    const own = new URL(request.url).searchParams.get('own')
    const calls = guards.flatMap(fetch => [fetch(own), fetch(new Request(own))])
    return Response.json(await Promise.all(calls.map(call => call.then(({ status }) => status, error => error.cause.reason))))
  }`

const PACKAGES = [
  'next',
  'react',
  'react-dom',
  'typescript',
  '@types/react',
  '@types/node',
  'playwright-core',
  'undici'
]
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
    'app/guarded/route.ts': GUARDED_ROUTE,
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
      t.deepEqual(await get(`guarded?own=${address}/server`), [200, 200, 'NOT_PUBLIC', 'NOT_PUBLIC'])
      t.deepEqual(await get('edge'), reportOn('wasm'))
      t.deepEqual(await get('edge-required'), reportOn('wasm'))
      t.deepEqual(await outputOfPage(project, address), reportOn('wasm'))
    })
  })
}
