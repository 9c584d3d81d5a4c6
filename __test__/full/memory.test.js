'use strict'

// Each case runs in a process of its own, under a cap on its memory.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { OUT_OF_MEMORY, cappedTest, runNode } = require('../helpers/capped')
const { temporaryFolder } = require('../helpers/project')

const MB = 2 ** 20

// Gives what `body` returned or the error that it threw, and the peak memory. The engine must still answer afterwards.
async function runCapped(t, megabytes, body, flags = []) {
  const script = `
    const api = require('is-url-http')
    const policy = api.createPolicy({ blockHosts: ['example.org'] })
    Promise.resolve(api).then(${body}).then(result => ({ result }), error => ({ error: String(error) })).then(outcome => {
      const after = policy.find('example.org example.com').map(link => link.href)
      console.log(JSON.stringify({ ...outcome, after, peak: process.resourceUsage().maxRSS / 1024 }))
    })`
  const { stdout } = await runNode(1024 * megabytes, ['--expose-gc', ...flags, '-e', script])
  const outcome = JSON.parse(stdout)
  t.deepEqual(outcome.after, ['https://example.com/'])
  t.log(JSON.stringify(outcome))
  return outcome
}

cappedTest('a 5,000-host policy a request stays under 300 MB with no dispose', async t => {
  const { result, peak } = await runCapped(t, 800, async ({ createPolicy }) => {
    const blockHosts = Array.from({ length: 5000 }, (_, index) => `host${index}.tenant.example.com`)
    let blocked = 0
    for (let request = 0; request < 5000; request++) {
      blocked += !createPolicy({ blockHosts }).test(`https://host${request}.tenant.example.com`)
      await new Promise(setImmediate)
    }
    return blocked
  })
  t.is(result, 5000)
  t.true(peak < 300)
})

cappedTest('a policy is freed with the module that holds it, as under Jest or hot reloading', async t => {
  const { result } = await runCapped(t, 4000, async () => {
    const blockHosts = Array.from({ length: 1e6 }, (_, index) => `host${index}.example.com`)
    const sizes = []
    for (let round = 0; round < 12; round++) {
      for (const file of Object.keys(require.cache)) delete require.cache[file]
      // A `require` keeps each module that it has loaded, so each round has its own.
      const api = require('node:module').createRequire(`${process.cwd()}/`)('is-url-http')
      api.kept = api.createPolicy({ blockHosts })
      globalThis.gc()
      await new Promise(resolve => setTimeout(resolve, 10))
      sizes.push(process.memoryUsage.rss())
    }
    return sizes
  })
  // Each policy takes about 40 MB.
  t.true(result[11] - result[3] < 100 * MB)
})

cappedTest('a million policies, made and disposed without yielding, stay flat', async t => {
  const { result } = await runCapped(t, 800, ({ createPolicy }) =>
    Array.from({ length: 5 }, () => {
      for (let count = 0; count < 200_000; count++) createPolicy({ blockHosts: ['example.com'] }).dispose()
      return process.memoryUsage.rss()
    })
  )
  t.true(result[4] - result[1] < 16 * MB)
})

cappedTest('derived policies share a list, also after an interrupted call', async t => {
  const { result, peak } = await runCapped(t, 800, ({ createPolicy }) => {
    const parent = createPolicy({
      blockHosts: Array.from({ length: 400_000 }, (_, index) => `host${index}.example.com`)
    })
    const children = Array.from({ length: 2000 }, (_, index) =>
      parent.with({ base: `https://host${index * 400}.example.com` })
    )
    parent.dispose()
    try {
      require('./lib/engine').test('', 2 ** 30)
    } catch {
      return children.filter(child => child.test('/a')).length
    }
  })
  t.is(result, 1000)
  t.true(peak < 300)
})

cappedTest('a million hosts compile', async t => {
  const { result } = await runCapped(t, 800, ({ createPolicy }) => {
    const { test: passes } = createPolicy({
      allowHosts: Array.from({ length: 1e6 }, (_, index) => `host${index}.example.com`)
    })
    return [0, 999_999, 1e6].map(index => passes(`http://host${index}.example.com`))
  })
  t.deepEqual(result, [true, true, false])
})

cappedTest('a list that outgrows the cap is an error', async t => {
  const compile = ({ createPolicy }) => createPolicy({ blockHosts: Array(3000).fill('a'.repeat(1e5)) })
  t.regex((await runCapped(t, 600, compile)).error, OUT_OF_MEMORY)
})

cappedTest('finding that there is no room loads no module, which would itself need room', async t => {
  const { result } = await runCapped(t, 800, ({ createPolicy }) => {
    const loadedBefore = process.moduleLoadList.length
    try {
      createPolicy({ blockHosts: Array(5e7) })
    } catch (error) {
      return { error: String(error), loaded: process.moduleLoadList.slice(loadedBefore) }
    }
  })
  t.regex(result.error, OUT_OF_MEMORY)
  t.deepEqual(result.loaded, [])
})

cappedTest('the link at the end of 300 MB of lines is found under 800 MB', async t => {
  const { result } = await runCapped(t, 800, ({ findUrls }) => findUrls(`${'word word\n'.repeat(3e7)}example.com`))
  t.like(result, [{ start: 3e8, href: 'https://example.com/' }])
})

cappedTest('300 MB on one line, which cannot be copied, is an error and not "no links"', async t => {
  t.regex(
    (await runCapped(t, 800, ({ findUrls }) => findUrls(`${'word '.repeat(6e7)}example.com`))).error,
    OUT_OF_MEMORY
  )
})

cappedTest('more links than the process or its heap can hold is an error', async t => {
  const findMany = ({ findUrls }) => findUrls('https://example.com/a\n'.repeat(1.4e7)).length
  t.regex((await runCapped(t, 800, findMany)).error, OUT_OF_MEMORY)
  t.regex((await runCapped(t, 8000, findMany, ['--max-old-space-size=800'])).error, OUT_OF_MEMORY)
})

cappedTest('a long URL with no room to parse it is an error and not a refusal', async t => {
  const normalize = ({ checkUrl }) => checkUrl(`https://${'\uff10'.repeat(2e6)}/`)
  // WebAssembly needs less room for this than a binary asks for, so it gets a cap of its own, of 13 MB.
  t.regex((await runCapped(t, 200, normalize, ['--wasm-max-mem-pages=200'])).error, OUT_OF_MEMORY)
})

// What became of `call(api, make())` under a cap: 'result', 'error', or 'no input' if Node had no room to start.
async function outcomeUnder(megabytes, make, call) {
  const script = `
    const api = require('is-url-http')
    const input = (${make})()
    api.cleanUrl('https://example.com', { ports: [443] })
    gc()
    // Node needs more to start than to run, so this takes up the slack, all but what a few small objects need.
    globalThis.ballast = [new ArrayBuffer(${32 * MB}), new ArrayBuffer(${4 * MB})].slice(0, 1)
    gc()
    fs.writeSync(1, 'ready ')
    try {
      fs.writeSync(1, (${call})(api, input) ? 'result' : 'refusal')
    } catch (error) {
      fs.writeSync(1, ${OUT_OF_MEMORY}.test(error) ? 'error' : String(error))
    }`
  const running = runNode(1024 * megabytes, ['--expose-gc', '-e', script], { timeout: 10_000 })
  const { stdout, stderr } = await running.catch(failure => failure)
  return stdout === ''
    ? 'no input'
    : stdout.slice('ready '.length) || `abort under ${megabytes} MB: ${stderr.trim().split('\n')[0]}`
}

// The first cap and the step, in megabytes, and then what makes the input and what is done with it.
const SWEEPS = {
  'sorting 262,000 pairs': [
    86,
    2,
    () => `https://example.com/?b${'&'.repeat(261_999)}a`,
    (api, url) => api.cleanUrl(url, { sortQuery: true })
  ],
  'a list of 800,000 hosts': [
    168,
    24,
    () => Array.from({ length: 800_000 }, (_, index) => `host${index}.example.com`),
    (api, blockHosts) => api.createPolicy({ blockHosts })
  ],
  'an href of 18 MB': [104, 8, () => `https://example.com/\t${'中'.repeat(2e6)}`, (api, url) => api.normalizeUrl(url)]
}

// WebAssembly's memory can take the last that the process has, and V8 then aborts. `list-memory.test.js` caps that
// memory itself.
const sweepTest = process.env.IS_URL_HTTP_ENGINE === 'wasm' ? test.skip : cappedTest

for (const [name, [from, step, make, call]] of Object.entries(SWEEPS)) {
  sweepTest(`${name} gives a result or an error under every cap`, async t => {
    const outcomes = []
    for (let cap = from; cap < 800 && outcomes.filter(outcome => outcome === 'result').length < 2; cap += step) {
      outcomes.push(await outcomeUnder(cap, make, call))
    }
    t.deepEqual([...new Set(outcomes)].filter(outcome => outcome !== 'no input').sort(), ['error', 'result'])
  })
}

const runCommand = (megabytes, flags) => runNode(1024 * megabytes, ['bin/is-url-http.js', ...flags])

sweepTest('the command says in one sentence that a list, or --unique, has run out of memory', async t => {
  const file = path.join(temporaryFolder(), 'hosts.txt')
  const lines = Array.from({ length: 1e6 }, (_, index) => `host${index}.${'a'.repeat(40)}.example.com\n`)
  fs.writeFileSync(file, lines.join(''))
  for (const flags of [
    ['--block-list', file, 'http://a.io'],
    ['--unique', '--count', '--default-scheme=https', '--file', file]
  ]) {
    const outcomes = new Set()
    for (let cap = 60; cap < 2000 && !outcomes.has('result'); cap += Math.ceil(cap / 8)) {
      // Node itself aborts if it has only just room to start.
      const hasRoomToStart = await runCommand(cap - 6, ['--help']).catch(() => false)
      if (!hasRoomToStart) continue
      const { code, stderr } = await runCommand(cap, flags).catch(failure => failure)
      outcomes.add(code === undefined ? 'result' : `${code} ${stderr}`)
    }
    t.deepEqual([...outcomes], ['2 is-url-http: there is not enough memory for this input.\n', 'result'])
  }
})

cappedTest('testLines past 2 GiB gives a verdict for every line', async t => {
  const { result } = await runCapped(t, 3000, ({ testLines }) => {
    const pair = `${'https://example.com/'.padEnd(99, 'a')}\n${'nope'.padEnd(99)}\n`
    const verdicts = testLines(Buffer.alloc(2.3e9, pair))
    return [verdicts.length, verdicts.every((verdict, index) => verdict === 1 - (index % 2))]
  })
  t.deepEqual(result, [23_000_000, true])
})

cappedTest('a link keeps neither its page nor the other links alive', async t => {
  const { result } = await runCapped(t, 800, ({ findUrls }) => {
    const kept = Array.from({ length: 300 }, (_, index) => {
      const page = `https://example.com/${index} example.com/${index} example.com/${'a'.repeat(2 ** 20)}`
      return findUrls(page).slice(0, 2)
    })
    globalThis.gc()
    return [process.memoryUsage().heapUsed + process.memoryUsage().external, kept[299][1].href]
  })
  t.true(result[0] < 50 * MB)
  t.is(result[1], 'https://example.com/299')
})
