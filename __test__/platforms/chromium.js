'use strict'

// node __test__/platforms/chromium.js TARBALL
// Builds a form with Vite and uses it in the Chromium that CHROMIUM names, or else the one on the PATH.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const { awkwardUrl } = require('../helpers/awkward')
const { readCases } = require('../helpers/data')
const { readExample } = require('../helpers/docs')
const { install, root, run } = require('../helpers/project')
const { createRandom } = require('../helpers/random')

const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']

run(root, process.execPath, ['scripts/install.js', __dirname])
const project = install('--ignore-scripts', path.resolve(process.argv[2]))
fs.cpSync(path.join(__dirname, 'form'), project, { recursive: true })
for (const [index, file] of ['website.mjs', 'explain.mjs'].entries()) {
  fs.writeFileSync(path.join(project, file), readExample('recipes.md', 'A form in a browser', index))
}
const native = require(path.join(project, 'node_modules/is-url-http'))

// Builds one page alone, and serves it on loopback.
async function withPage(browser, file, use) {
  const vite = await import('vite')
  const config = { root: project, logLevel: 'warn', preview: { host: '127.0.0.1', port: 0 } }
  const build = { chunkSizeWarningLimit: 1000, rollupOptions: { input: path.join(project, file) } }
  await vite.build({ ...config, build })
  const server = await vite.preview(config)
  try {
    const page = await browser.newPage()
    const scripts = []
    page.on('request', request => request.resourceType() === 'script' && scripts.push(new URL(request.url()).pathname))
    await page.goto(new URL(file, server.resolvedUrls.local[0]).href)
    await use(page, () =>
      scripts.reduce((sum, script) => sum + gzipSync(fs.readFileSync(path.join(project, 'dist', script))).length, 0)
    )
  } finally {
    await server.close()
  }
}

async function useForm(page, gzippedSoFar) {
  const submit = async typed => {
    await page.getByLabel('Website').fill(typed)
    await page.getByRole('button').click()
    return page.locator('output:not(:empty)').textContent()
  }
  assert.equal(await submit('https://bücher.de'), 'Saved')
  const atOnce = gzippedSoFar()
  assert.ok(atOnce <= 8000, `${atOnce} bytes`)
  assert.match(await submit('https://example.con'), /top-level domain.* Did you mean https:\/\/example\.com\/\?$/)
  console.log(
    `The form loads ${atOnce} bytes of script, gzipped, and ${gzippedSoFar() - atOnce} more at its first refusal`
  )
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

async function main() {
  const executablePath = process.env.CHROMIUM ?? run(root, 'which', ['chromium']).trim()
  const browser = await require('playwright-core').chromium.launch({ executablePath, args: FLAGS })
  try {
    await withPage(browser, 'index.html', useForm)
    for (let round = 0; round < 5; round++) await withPage(browser, 'whole.html', timeStart)
    await withPage(browser, 'whole.html', compareVerdicts)
    console.log(`ok: Chromium ${browser.version()}`)
  } finally {
    await browser.close()
  }
}

main()
