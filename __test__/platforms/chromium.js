'use strict'

// node __test__/platforms/chromium.js TARBALL
// Builds the manual's form with Vite, and uses it in the Chromium that CHROMIUM names, or else the one on the PATH.
// Then it lists where the browser's parser changes a result.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')
const { isDeepStrictEqual } = require('node:util')
const { gzipSync } = require('node:zlib')
const { awkwardUrl } = require('../helpers/awkward')
const { readCases, realUrls } = require('../helpers/data')
const { blocksIn, readExample, readPage } = require('../helpers/docs')
const { install, root, run } = require('../helpers/project')
const { createRandom } = require('../helpers/random')
const { SAMPLE_URLS, caseStrings, forCheckUrl, typedUrl } = require('../helpers/typed')

const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']

const bundlers = path.join(__dirname, '../bundlers')
for (const folder of [__dirname, bundlers]) run(root, process.execPath, ['scripts/install.js', folder])
const project = install('--ignore-scripts', path.resolve(process.argv[2]))
fs.copyFileSync(path.join(__dirname, 'whole.html'), path.join(project, 'whole.html'))
fs.writeFileSync(path.join(project, 'index.html'), blocksIn(readPage('docs/recipes.md'), 'html')[0])
fs.writeFileSync(path.join(project, 'form.ts'), readExample('recipes.md', 'A form in a browser'))
const native = require(path.join(project, 'node_modules/is-url-http'))

// Builds one page alone, and serves it on loopback with that Content Security Policy.
async function withPage(browser, file, scriptSources, use) {
  const vite = await import(pathToFileURL(require.resolve('vite', { paths: [bundlers] })))
  const headers = { 'content-security-policy': `script-src ${scriptSources}` }
  const config = { root: project, logLevel: 'warn', preview: { host: '127.0.0.1', port: 0, headers } }
  const build = { chunkSizeWarningLimit: 1000, rollupOptions: { input: path.join(project, file) } }
  await vite.build({ ...config, build })
  const server = await vite.preview(config)
  try {
    const page = await browser.newPage()
    const response = await page.goto(new URL(file, server.resolvedUrls.local[0]).href)
    assert.equal(response.headers()['content-security-policy'], headers['content-security-policy'])
    await use(page)
  } finally {
    await server.close()
  }
}

async function useForm(page) {
  const submit = async typed => {
    await page.getByLabel('Website').fill(typed)
    await page.getByRole('button').click()
  }
  const firstPost = page.waitForRequest(request => request.method() === 'POST')
  await submit('example.con')
  assert.match(
    await page.getByRole('status').textContent(),
    /top-level domain.* Did you mean https:\/\/example\.com\/\?$/
  )
  await submit(' Bücher.de/a ')
  assert.deepEqual((await firstPost).postDataJSON(), { website: 'https://xn--bcher-kva.de/a' })

  const assets = path.join(project, 'dist/assets')
  const bytes = gzipSync(
    Buffer.concat(fs.readdirSync(assets).map(name => fs.readFileSync(path.join(assets, name))))
  ).length
  assert.ok(bytes <= 10_000, `${bytes} bytes`)
  console.log(`The form loads ${bytes} bytes of script, gzipped`)
}

async function timeStart(page) {
  // A new page keeps a core or two busy for a moment.
  await page.waitForTimeout(1000)
  const time = await page.evaluate(() => {
    const start = performance.now()
    window.api.checkUrl('https://example.con')
    return performance.now() - start
  })
  console.log(`The engine starts and answers in ${time.toFixed(0)} ms`)
}

async function compareVerdicts(page) {
  const inputs = readCases('verdicts').map(({ input }) => input)
  const answers = await page.evaluate(
    json =>
      JSON.parse(json).map(input => [
        window.api.isUrlHttp(input),
        window.api.checkUrl(input),
        window.api.findUrls(input)
      ]),
    JSON.stringify(inputs)
  )
  assert.deepEqual(
    answers.map(([, ...rest]) => rest),
    inputs.map(input => [native.checkUrl(input), native.findUrls(input)])
  )
  assert.deepEqual(
    inputs.filter((input, index) => answers[index][0] !== native.isUrlHttp(input)),
    []
  )

  // Where the browser departs from the Standard, for docs/platforms.md.
  const random = createRandom()
  const urls = Array.from({ length: 100_000 }, () => awkwardUrl(random))
  const verdicts = await page.evaluate(json => JSON.parse(json).map(window.api.isUrlHttp).join(), JSON.stringify(urls))
  const isAccepted = verdicts.split(',').map(verdict => verdict === 'true')
  for (const [title, accepts] of Object.entries({ accepts: true, refuses: false })) {
    const odd = urls.filter((url, index) => isAccepted[index] === accepts && native.isUrlHttp(url) !== accepts)
    console.log(`Only the browser ${title} ${odd.length} of ${urls.length} generated URLs`)
    for (const url of odd.sort((a, b) => a.length - b.length).slice(0, 12)) console.log(`  ${JSON.stringify(url)}`)
  }
}

// Where the browser's parser changes a result of urlField, for docs/platforms.md.
async function compareFields(page) {
  const random = createRandom()
  const urls = process.env.URL_TEST_DATA ? realUrls() : SAMPLE_URLS
  const many = make => Array.from({ length: 100_000 }, make)
  const sets = {
    cases: caseStrings(),
    'typed URLs': many(() => typedUrl(random, urls)),
    'awkward URLs': many(() => awkwardUrl(random))
  }
  const { check } = native.createPolicy(forCheckUrl({ network: 'any' }))
  for (const [title, inputs] of Object.entries(sets)) {
    const results = await page.evaluate(
      json => JSON.stringify(JSON.parse(json).map(window.urlField({ network: 'any' }).check)),
      JSON.stringify(inputs)
    )
    const inputsOfKind = {}
    for (const [index, ours] of JSON.parse(results).entries()) {
      const core = check(inputs[index])
      if (isDeepStrictEqual(ours, core)) continue
      if (ours.ok && core.ok) assert.equal(ours.hostname, core.hostname)
      const kind = `${ours.code ?? 'accepted'}, where the core gives ${core.code ?? 'another href'}`
      inputsOfKind[kind] ??= []
      inputsOfKind[kind].push(inputs[index])
    }
    console.log(`urlField differs on ${Object.values(inputsOfKind).flat().length} of ${inputs.length} ${title}`)
    for (const [kind, odd] of Object.entries(inputsOfKind)) {
      const shortest = odd.sort((a, b) => a.length - b.length).slice(0, 3)
      console.log(`  ${odd.length} ${kind}: ${JSON.stringify(shortest)}`)
    }
  }
}

async function main() {
  const executablePath = process.env.CHROMIUM ?? run(root, 'which', ['chromium']).trim()
  const browser = await require('playwright-core').chromium.launch({ executablePath, args: FLAGS })
  try {
    await withPage(browser, 'index.html', "'self'", useForm)
    const withWholeApi = use => withPage(browser, 'whole.html', "'self' 'wasm-unsafe-eval'", use)
    for (let round = 0; round < 5; round++) await withWholeApi(timeStart)
    await withWholeApi(compareVerdicts)
    await withWholeApi(compareFields)
    console.log(`ok: Chromium ${browser.version()}`)
  } finally {
    await browser.close()
  }
}

main()
