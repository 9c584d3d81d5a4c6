'use strict'

// The command, in every mode, against a plain model over the library's functions.

const { isUtf8 } = require('node:buffer')
const { isIPv4 } = require('node:net')
const test = require('ava')
const { checkUrl, createPolicy, displayUrl, findUrls } = require('is-url-http')
const { getSite } = require('is-url-http/site')
const { awkwardFile, awkwardTable } = require('./helpers/files')
const { inChunks, parseOut, runInProcess } = require('./helpers/in-process')
const { POLICIES } = require('./helpers/policies')
const { awkwardProse } = require('./helpers/prose')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const ANY = { hosts: 'any', credentials: true }
const latin1 = text => Buffer.from(text).toString('latin1')

const escapeControl = control => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`
const escapeControls = text => text.replace(/(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu, escapeControl)
const forTerminal = out => latin1(escapeControls(String(Buffer.from(out, 'latin1'))))

// Whether other parsers find the same host in an accepted URL, so that it is printed as it was written.
function hasPlainHost(url, href, hasBase) {
  const [, scheme, slashes, authority] = /^(https?:)?([/\\]*)([^/?#]*)/i.exec(url)
  if (hasBase && !scheme && /^\/?$/.test(slashes)) return url[0] > ' '
  const host = authority.replace(/^.*@/s, '').replace(/:\d*$/, '')
  const { hostname } = checkUrl(href, ANY)
  return (
    (slashes === '//' || (!scheme && !slashes)) &&
    !/[\\\s\p{Cc}\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069]|@.*@/su.test(authority) &&
    !host.includes('%') &&
    (!isIPv4(hostname) || host === hostname)
  )
}

// Each mode's flags, with what it prints for a URL: `false` if the policy refuses it. --unwrap goes only with cleaning.
function modesUnder(options) {
  const policy = createPolicy(options)
  const cleaned = url => policy.clean(url)
  const cleaning = [
    [{ clean: true }, cleaned],
    [{ key: true }, policy.key],
    [{ clean: true, display: true }, url => cleaned(url) && displayUrl(cleaned(url), ANY)],
    [{ clean: true, site: true, 'only-cell': true }, url => cleaned(url) && getSite(cleaned(url), ANY)]
  ]
  if (options.unwrap) return cleaning
  function asGiven(url) {
    const href = policy.normalize(url)
    return href && (hasPlainHost(url, href, options.base) ? url : href)
  }
  const others = [{}, { invert: true }, { unique: true }, { count: true }, { 'only-cell': true }].map(flags => [
    flags,
    asGiven
  ])
  const host = url => policy.check(url).hostname ?? false
  return [
    ...others,
    [{ normalize: true }, policy.normalize],
    [{ display: true }, policy.display],
    [{ host: true, unique: true, 'only-cell': true }, host],
    [{ site: true, unique: true, 'only-cell': true }, url => getSite(url, policy)],
    ...cleaning
  ]
}

// `items` have a `url`, or none if it is not text, and `write` gives what is printed for one.
function expected(items, options, [flags, formOf], write) {
  const { key } = createPolicy(options)
  const [seen, result] = [new Set(), { out: '', accepted: 0, refused: 0 }]
  for (const item of items) {
    const url = item.url?.trim()
    const form = url && !/[\0\t\r\n]/.test(url) && formOf(url)
    result[form ? 'accepted' : 'refused']++
    const identity = form && flags.unique && (flags.host || flags.site ? form : key(url))
    if (flags.count || Boolean(form) === Boolean(flags.invert) || seen.has(identity)) continue
    if (identity) seen.add(identity)
    result.out += write(item, form || url)
  }
  return result
}

test.serial('lines: what passes is printed, and the totals add up, on the fast path and off it', async t => {
  const random = createRandom()
  for (const options of POLICIES) {
    const file = awkwardFile(random, sized(150, 5000))
    const lines = file
      .toString('latin1')
      .split(/\r\n|\r|\n/)
      .map(line => Buffer.from(line, 'latin1'))
    const items = lines
      .map(line => ({ line, url: isUtf8(line) && !line.includes(0) ? String(line) : undefined }))
      .filter(({ url }) => url?.trim() !== '')
    for (const mode of modesUnder(options)) {
      const quick = await runInProcess(inChunks(file, 8192), mode[0], { options })
      const onTerminal = await runInProcess([file], mode[0], { options, isTerminal: true })
      t.like(
        quick.seen,
        expected(items, options, mode, ({ line }, form) => `${latin1(form ?? line)}\n`),
        JSON.stringify([options, mode[0]])
      )
      t.deepEqual(onTerminal.seen, { ...quick.seen, out: forTerminal(quick.seen.out) })
      if (options === POLICIES[0] && Object.keys(mode[0]).length === 0) {
        t.true(quick.batched > 10 && onTerminal.batched === 0)
      }
    }
    if (options.unwrap) continue
    const { check } = createPolicy(options)
    const { seen } = await runInProcess([file], { json: true }, { options })
    const results = parseOut(seen)
    t.is(seen.out, latin1(results.map(result => `${escapeControls(JSON.stringify(result))}\n`).join('')))
    t.is(results.length, items.length)
    for (const [index, { line, input, ...result }] of results.entries()) {
      const url = items[index].url?.trim() ?? null
      // Only what may be a password is hidden.
      if (!/[@＠﹫]|%40/.test(url)) t.is(input, url)
      if (input === url && url !== null && !url.includes('\t')) t.deepEqual(result, check(url), `line ${line}`)
    }
  }
})

test.serial('--unique keeps the first of many, in JSON and around warnings too', async t => {
  const { below, chance } = createRandom()
  const count = sized(20_000, 500_000)
  const lines = Array.from({ length: count }, () => (chance(1) ? 'a\tb' : `http://a.io/${below(count)}`))
  const firsts = [...new Set(lines)].filter(line => line.startsWith('http'))
  const chunks = inChunks(Buffer.from(`${lines.join('\n')}\n`), 65_536)
  t.is((await runInProcess(chunks, { unique: true })).seen.out, `${firsts.join('\n')}\n`)
  const seen = new Set()
  t.deepEqual(
    parseOut((await runInProcess(chunks, { unique: true, json: true })).seen).map(result => result.input),
    lines.filter(line => line === 'a\tb' || (!seen.has(line) && seen.add(line)))
  )
})

test.serial("--unique does not take a refused link for an accepted one's key", async t => {
  const options = { refused: true, blockHosts: ['a.io'] }
  const text = Buffer.from('https://www.a.io/ https://a.io/ a.io/ https://a.io/')
  const { seen } = await runInProcess([text], { find: true, unique: true }, { options })
  t.is(seen.out, 'https://www.a.io/\nhttps://a.io/\na.io/\n')
})

test.serial('tables: the rows that pass come out byte for byte, but for a rewritten cell', async t => {
  const random = createRandom()
  for (const options of POLICIES) {
    const { header, rows, delimiter } = awkwardTable(random, sized(150, 3000))
    const chunks = inChunks(Buffer.concat([header, ...rows.map(row => row.bytes)]), 4096)
    for (const mode of modesUnder(options)) {
      const [flags] = mode
      const isRewritten = flags.normalize || flags.clean || flags.key || flags.display
      function write({ url, bytes, before, cell, after }, form) {
        if (flags['only-cell']) return latin1(`${form}\n`)
        if (!isRewritten && form === url.trim()) return bytes.toString('latin1')
        const isQuoted = cell.startsWith('"') || form.includes('"') || form.includes(delimiter)
        return before + latin1(isQuoted ? `"${form.replaceAll('"', '""')}"` : form) + after
      }
      const model = expected(
        rows.filter(row => row.url !== undefined),
        options,
        mode,
        write
      )
      const head = flags.count || flags['only-cell'] ? '' : String(header)
      const { seen } = await runInProcess(chunks, { ...flags, column: random.pick(['url', '2']) }, { options })
      t.like(seen, { ...model, out: head + model.out, failure: undefined }, JSON.stringify([options, flags]))
    }
  }
})

test.serial('tables with titles and repeated headers never print a blocked URL', async t => {
  const { below, chance, pick, some } = createRandom()
  let printed = 0
  for (let made = 0; made < sized(500, 20_000); made++) {
    const [delimiter, width] = [pick([...',;\t|']), 2 + below(3)]
    const column = below(width)
    const row = (cell, other) =>
      Array.from({ length: width }, (_, index) => (index === column ? cell : other())).join(delimiter)
    const note = () => pick(['a', 'b c', '', '7', '5"', '"x"', ' "x"'])
    const url = () =>
      pick([
        'https://example.com/a',
        'https://blocked.example.com/',
        'blocked.example.com',
        'localhost:8080/blocked',
        'javascript:blocked',
        'url'
      ])
    const lines = [
      ...some(1, () => 'Export'),
      ...some(1, () => row('url', () => 'name')),
      ...some(6, () => (chance(5) ? '' : row(url(), note)))
    ]
    const flags = { column: pick(['url', String(column + 1)]) }
    const options = { blockHosts: ['blocked.example.com'], defaultScheme: 'https', network: 'public' }
    const { seen } = await runInProcess([Buffer.from(lines.join(pick(['\n', '\r\n'])))], flags, { options })
    t.false(seen.out.includes('blocked'), JSON.stringify([lines, flags]))
    if (seen.accepted > 0) printed++
  }
  t.true(printed > 100)
})

test.serial('--find gives what findUrls gives on the text without its colour codes', async t => {
  const random = createRandom()
  const COLOURS = ['\x1b[0m', '\x1b[1;31m', '\x1b[K', '\x1b(B', '\x9b4m']
  const OTHERS = ['\x1b7', '\x1b[5C', '\x1b]0;title\x07', '\x1b]8;;https://example.net/a.\x1b\\', '\x1b', '\x1b[']
  function sprinkle(line) {
    const characters = [...String(Buffer.from(line)).replaceAll('\0', '')]
    for (const code of random.some(4, () => random.pick(random.chance(70) ? COLOURS : OTHERS))) {
      characters.splice(random.below(characters.length + 1), 0, code)
    }
    return characters.join('')
  }
  // oxlint-disable-next-line no-control-regex
  const withoutColours = text => text.replace(/(?:\x1b\[|\x9b)[0-?]*[mK]|\x1b[()][0-~]/g, '')
  const afterCredentials = link => (link.code ? { ...link, text: link.text.split(/@|%40/).at(-1) } : link)
  let joined = 0
  for (const { unwrap: _, ...others } of POLICIES) {
    // The command prints a link's text decoded, where findUrls gives it as written.
    const options = { ...others, escapes: [] }
    const lines = Array.from({ length: sized(150, 5000) }, () => sprinkle(awkwardProse(random))).flatMap(line =>
      line.split(/\r\n|\r|\n/)
    )
    const chunks = [Buffer.from(`\ufeff${lines.join('\n')}`)]
    const model = lines.flatMap((line, index) =>
      findUrls(withoutColours(line), options).map(({ start: _s, end: _e, ...link }) => ({ line: index + 1, ...link }))
    )
    const links = parseOut((await runInProcess(chunks, { find: true, json: true }, { options })).seen)
    t.deepEqual(
      links.map(({ start: _s, end: _e, ...link }) => afterCredentials(link)),
      model.map(afterCredentials)
    )
    for (const { line, start, end, text } of links.filter(link => !link.text.includes('***'))) {
      t.is(withoutColours(lines[line - 1].slice(start, end)), text)
      joined += Number(end - start > text.length)
    }
    t.like((await runInProcess(chunks, { find: true }, { options })).seen, {
      out: latin1(model.map(({ text, href }) => `${!href || hasPlainHost(text, href) ? text : href}\n`).join('')),
      links: model.length
    })
  }
  t.true(joined > 20)
})
