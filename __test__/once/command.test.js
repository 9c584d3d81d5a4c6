'use strict'

const { spawn, spawnSync } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { gzipSync } = require('node:zlib')
const test = require('ava')
const { checkUrl } = require('is-url-http')
const { HELP, POLICY_FLAGS } = require('../../lib/command/flags')
const { OPTIONS } = require('../../lib/policy/option-table')
const { command: inFolder } = require('../helpers/command')
const { readPage } = require('../helpers/docs')
const { root, run, temporaryFolder } = require('../helpers/project')

const cwd = temporaryFolder()
const script = path.join(root, 'bin/is-url-http.js')

function command(args, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], { cwd, input, maxBuffer: Infinity })
  return { status, out: String(stdout), error: String(stderr) }
}

function save(name, contents) {
  fs.writeFileSync(path.join(cwd, name), contents)
  return name
}

const parseLines = out =>
  out
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
const LINES = ['HTTPS://Example.com', 'http://example.local', 'http://bücher.de/😀']
const CLEAN = `${LINES.join('\n')}\n`

test('it has --version and --help', t => {
  t.is(command(['--version']).out, `${require('../../package.json').version}\n`)
  t.regex(command(['--version']).error, /Unicode \d+\.\d.* of \d{4}-\d\d-\d\d.* on \d{4}-\d\d-\d\d/)
  t.regex(command(['--help']).out, /^Usage: is-url-http/)
  t.notRegex(HELP, /^.{81}/m)
})

test("each of the command's own flags is in docs/command.md", t => {
  const page = readPage('docs/command.md')
  const inHelp = HELP.match(/(?<=^ {2}--)[\w-]+/gm)
  const own = inHelp.filter(name => name !== 'version' && !POLICY_FLAGS.some(flag => flag.name === name))
  t.true(own.includes('invert'))
  t.deepEqual(
    own.filter(name => !new RegExp(`--${name}(?![\\w-])`).test(page)),
    []
  )
})

test('arguments: the accepted are printed, and reasons go to standard error', t => {
  t.deepEqual(command([LINES[0]]), { status: 0, out: `${LINES[0]}\n`, error: '' })
  const { status, out, error } = command([LINES[0], 'htps://example.com', 'https://me:secret@example.com', '\x1b[2J'])
  t.deepEqual([status, out], [1, `${LINES[0]}\n`])
  t.regex(
    error,
    /^htps.*UNSUPPORTED_SCHEME.*https:\/\/example.com\/\?\nhttps:\/\/\*\*\*@example.com: CREDENTIALS.*\n\\u001b\[2J: .*\n$/
  )
})

test('each way to print', t => {
  const out = (...args) => command(args, CLEAN).out
  t.deepEqual(command([], CLEAN), { status: 1, out: `${LINES[0]}\n${LINES[2]}\n`, error: '' })
  t.deepEqual(command([]), { status: 0, out: '', error: '' })
  t.is(out('--invert'), `${LINES[1]}\n`)
  t.is(out('--normalize'), 'https://example.com/\nhttp://xn--bcher-kva.de/%F0%9F%98%80\n')
  t.is(out('--count'), '2 accepted, 1 refused\n')
  t.is(out('--count', '--json'), '{"accepted":2,"refused":1}\n')
  t.deepEqual(
    parseLines(out('--json')),
    LINES.map((input, index) => ({ ...checkUrl(input), input, line: index + 1 }))
  )
  t.like(parseLines(out('--json', '--invert')), [{ line: 2 }])
  t.like(parseLines(out('--json', '--block-host', '.example.com'))[0], { code: 'HOST_BLOCKED', entry: '.example.com' })
  t.like(parseLines(out('--json', '-f', save('one', LINES[0]), '-f', '-')), [
    { file: 'one', line: 1 },
    { file: '-', line: 1 }
  ])
})

test('--find', t => {
  const text = 'see example.com/a,\nand (https://example.org).'
  t.deepEqual(command(['--find'], text), { status: 0, out: 'example.com/a\nhttps://example.org\n', error: '' })
  t.is(command(['--find', '--no-schemeless', '--normalize', text]).out, 'https://example.org/\n')
  for (const [value, out] of Object.entries({ true: '2 links\n', false: '1 links\n' })) {
    t.is(command(['--find', '--count', '--schemeless', value], text).out, out)
  }
  t.deepEqual(command(['--find', '--count'], 'none'), { status: 1, out: '0 links\n', error: '' })
})

test('every policy option has a flag that changes the result', async t => {
  // Each is the flag, and then the other arguments.
  const uses = {
    base: '--base=https://example.com /a',
    defaultScheme: '--default-scheme=https example.com',
    schemes: '--scheme=https http://example.com',
    credentials: '--credentials http://me@example.com',
    hosts: '--hosts=any http://intranet',
    extraTlds: '--extra-tld=local,onion http://example.onion',
    spaces: '--spaces --default-scheme=https example.com/a\u00a0b',
    strict: '--strict http:example.com',
    ports: '--port=443 --port=8080 https://example.com',
    allowHosts: '--allow-host=*.example.com http://example.com',
    blockHosts: '--block-host=example.com http://example.com',
    trustHosts: '--trust-host=http://billing:3000 http://billing:3000',
    network: '--network=public http://10.0.0.1',
    allowAddresses: '--allow-address=10.0.0.0/8 --network=public http://10.0.0.1',
    lookalikes: '--no-lookalikes https://аррӏе.com',
    protectHosts: '--protect-host=example.com https://examp1e.com',
    schemeless: '--schemeless=all --find README.md',
    refused: '--refused --find http://example.local',
    escapes: '--escapes=html --find http://a.io/?a&#38;b',
    removeParams: '--remove-param=a --clean http://a.io/?a=1',
    keepParams: '--keep-param=utm_id --clean http://a.io/?utm_id=1',
    onlyParams: '--only-param=b --clean http://a.io/?a=1',
    sortQuery: '--sort-query --clean http://a.io/?b=1&a=1',
    stripFragment: '--strip-fragment --clean http://a.io/#a',
    stripTrailingSlash: '--strip-trailing-slash --clean http://a.io/a/',
    unwrap: '--unwrap --clean https://google.com/url?q=http://a.io'
  }
  t.deepEqual(
    Object.keys(uses).sort(),
    OPTIONS.map(option => option.name).sort(),
    'Each option needs a use of its flag in this test.'
  )
  for (const use of Object.values(uses)) {
    const args = use.split(' ')
    const [given, without] = await Promise.all([args, args.slice(1)].map(each => inFolder(each)))
    t.true(given.out !== without.out && given.status < 2 && without.status < 2, use)
  }
})

test('a file that is also the output is a usage error', t => {
  const file = save('looped', 'http://a.io\n')
  const output = fs.openSync(path.join(cwd, file), 'a')
  const { status, stderr } = spawnSync(process.execPath, [script, '-f', file], {
    cwd,
    stdio: ['ignore', output, 'pipe']
  })
  fs.closeSync(output)
  t.deepEqual([status, String(stderr)], [2, 'is-url-http: looped is also the output. Write to another file.\n'])
})

test('files as people save them', async t => {
  const utf16 = Buffer.from(`\ufeff${LINES.join('\r\n')}`, 'utf16le')
  const saved = [`\ufeff${CLEAN}`, LINES.join('\r\n'), LINES.join('\r'), utf16, Buffer.from(utf16).swap16()]
  for (const flags of [[], ['--strict'], ['--json'], ['--find']]) {
    const expected = command(flags, CLEAN)
    for (const contents of saved) {
      const { status, out, warnings } = await inFolder([...flags, '--file', 'saved'], { saved: contents })
      t.deepEqual({ status, out, error: warnings }, expected)
    }
  }
  t.deepEqual(command(['--strict'], `\n \n${LINES.join(' \t\n\n\u00a0')}`), command(['--strict'], CLEAN))
})

test('an unreadable line is refused by its number, and the rest goes on', t => {
  const long = size => `http://a.io/${'a'.repeat(size)}`
  const input = Buffer.from(`\r\nhttp://a.io/\xe9\r\n${long(2 ** 21)}\r\n${long(2e7)}\r\nhttp://a.io`, 'latin1')
  const { status, out, error } = command(['--file', save('mixed', input)])
  t.deepEqual([status, out], [1, 'http://a.io\n'])
  t.regex(error, /^mixed: line 3: .*long.*\nmixed: line 2: .*--encoding.*: 1\.\n$/)
  t.like(parseLines(command(['--json'], input).out), [
    { line: 2, ok: false, input: null },
    { line: 3, code: 'TOO_LONG' },
    { line: 4, code: 'TOO_LONG' },
    { line: 5, ok: true }
  ])
})

test('a usage or read error is one line, and status 2', async t => {
  for (const [message, ...args] of [
    [/--nope/, '--nope'],
    [/--file/, '--file'],
    [/--port.*"x"/, '--port=x'],
    [/--allow-address.*"a"/, '--allow-address=a'],
    [/--invert/, '--invert', '--find'],
    [/not both/, '--file=a', 'www.example.com'],
    [/cannot read b: no such file\.\n/, '--file=a', 'b'],
    [/--base takes one value/, '--base=http://a.io', '--base=http://b.io'],
    [/not both/, 'b', '--file=a'],
    [/not both/, '--file=a', 'https://example.com'],
    [/cannot read b\.csv: no such file\.\n/, '--file=a.csv', 'b.csv'],
    [/cannot read miss\\u000aing: no such file/, '--file', 'miss\ning'],
    [/cannot read \./, '--file=.']
  ]) {
    const { status, out, warnings: error } = await inFolder(args)
    t.deepEqual([status, out], [2, ''])
    t.regex(error, /^is-url-http: .*\n$/)
    t.regex(error, message)
  }
})

test.serial('it reads no further than its reader, and ends quietly when that leaves', async t => {
  const child = spawn(process.execPath, [script])
  let error = ''
  child.stderr.on('data', text => (error += text))
  child.stdin.on('error', () => {}).write('https://example.com\n')
  t.is(String((await once(child.stdout, 'data'))[0]), 'https://example.com\n')
  child.stdout.pause()
  child.stdin.write('https://example.com\n'.repeat(1e6))
  await sleep(500)
  t.true(child.stdin.writableLength > 0)
  child.stdout.destroy()
  t.deepEqual([await once(child, 'close'), error], [[0, null], ''])
})

test.serial('gzip on standard input is printed as it arrives', async t => {
  const child = spawn(process.execPath, [script])
  for (const line of ['https://example.com\n', 'https://example.org\n']) {
    child.stdin.write(gzipSync(line))
    t.is(String((await once(child.stdout, 'data'))[0]), line)
  }
  child.stdin.end()
  t.deepEqual(await once(child, 'close'), [0, null])
})

// `script` lends a terminal.
const terminalTest = process.platform === 'linux' ? test : test.skip
const inTerminal = line =>
  run(cwd, 'script', ['-qec', `${line} || true`, '/dev/null'], {
    CLI: script,
    NODE: process.execPath,
    SHELL: '/bin/sh'
  })

terminalTest('a terminal gets no control character raw, and a pipe gets them as they came', t => {
  const file = save('controls', 'http://a.io/\x1b[2J\x9b\u202ea\n')
  t.is(inTerminal(`"$NODE" "$CLI" --spaces -f ${file}`), 'http://a.io/\\u001b[2J\\u009b\\u202ea\r\n')
  t.is(command(['--spaces', '-f', file]).out, 'http://a.io/\x1b[2J\x9b\u202ea\n')
  t.regex(command(['-f', file, '--json']).out, /^[ -~]*\n$/)
})

terminalTest('a terminal shows progress, and then clears it', t => {
  const slowly = 'echo http://a.io; until [ -s kept ]; do sleep 0.1; done; sleep 0.5; echo http://a.io'
  const shown = inTerminal(`(${slowly}) | "$NODE" "$CLI" > kept`)
  t.true(shown.endsWith('\rRead 0 MB\x1b[K\r\x1b[K'), shown)
})
