'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')
const test = require('ava')
const { LINKER_NOTICES, writeRegistryForm } = require('../../../scripts/registry')
const { repositoryAt } = require('../../../scripts/repository')
const { SHIPPED_PAGES, TYPE_FILES, readPage } = require('../../helpers/docs')
const { deadLinks } = require('../../helpers/links')
const { install, pack, root, run, temporaryFolder } = require('../../helpers/project')
const { wasmTest } = require('../../helpers/wasm')

const PROBE = `const is = require('is-url-http'); [is.engine, is('https://example.com'), is('http://example.local')].join()`
const probe = project => run(project, process.execPath, ['-p', PROBE], { IS_URL_HTTP_ENGINE: '' }).trim()
const tool = (...args) => run(root, 'npm', ['exec', '--', ...args])

const tarball = pack()
const project = install('--ignore-scripts', tarball)

test('the tarball runs in an empty folder', t => {
  t.is(probe(project), 'native,true,false')
})

test('npm links the command', t => {
  t.is(
    run(project, 'npm', ['exec', '--no', '--', 'is-url-http', '--version']),
    `${require('../../../package.json').version}\n`
  )
})

test('it has the notices of the crates in its binaries, and no stand-in', t => {
  const folder = path.join(project, 'node_modules/is-url-http/npm')
  const notices = fs.readFileSync(path.join(folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8')
  const dependencies = ['.', 'crates/core', 'crates/command'].flatMap(crate =>
    fs
      .readFileSync(path.join(root, crate, 'Cargo.toml'), 'utf8')
      .split('[dependencies]')[1]
      .split('\n[')[0]
      .match(/^(?!is-url-http|napi-derive)[\w-]+/gm)
  )
  for (const name of [...dependencies, 'napi', 'icu_normalizer_data', 'tld', 'unicode-security']) {
    t.regex(notices, new RegExp(`^${name} \\d`, 'm'))
  }
  for (const text of ['UNICODE LICENSE', 'Permission is hereby granted', 'Redistributions in binary form']) {
    t.true(notices.includes(text), text)
  }
  t.regex(notices, /^memchr .*\n=+\n\n[^=]*Andrew Gallant\s+Permission is hereby granted[^=]*THE\sSOFTWARE\./m)
  t.deepEqual(
    fs.readdirSync(folder).filter(name => name.startsWith('url-')),
    []
  )
})

test('the README names the data that the build has', t => {
  t.true(readPage('README.md').includes(require('../../../npm/data')))
})

test("it has no dependency and no maintainers' page, and only /site loads the suffix list", t => {
  t.deepEqual(
    fs.readdirSync(path.join(project, 'node_modules')).filter(name => !name.startsWith('.')),
    ['is-url-http']
  )
  t.deepEqual(
    fs
      .readdirSync(path.join(project, 'node_modules/is-url-http/docs'))
      .filter(name => /architecture|publishing|^api/.test(name)),
    ['api.md']
  )
  const loadsList = code =>
    run(project, process.execPath, [
      '-p',
      `${code}; Object.keys(require.cache).some(file => file.endsWith('suffixes.js'))`
    ]).trim()
  t.deepEqual(
    [`require('is-url-http').checkUrl('https://example.com')`, `require('is-url-http/site')`].map(loadsList),
    ['false', 'true']
  )
})

test('its pages have no dead link, and name no commit and no file that is only in the repository', t => {
  const installed = path.join(project, 'node_modules/is-url-http')
  const filesIn = folder => fs.readdirSync(folder, { recursive: true }).map(file => file.replaceAll(path.sep, '/'))
  const shipped = filesIn(installed)
  t.deepEqual(shipped.filter(file => file.endsWith('.md')).sort(), SHIPPED_PAGES.toSorted())
  t.deepEqual(deadLinks(installed, SHIPPED_PAGES), [])

  // Both `src/clean/trackers.rs` and `trackers.rs` name a file, and `bench/suites` names a folder.
  const namesOf = file => [file, path.posix.basename(file), path.posix.dirname(file)]
  const unshipped = new Set(run(root, 'git', ['ls-files']).split('\n').flatMap(namesOf))
  for (const name of shipped.flatMap(namesOf)) unshipped.delete(name)
  // The manual speaks of the user's own.
  unshipped.delete('package-lock.json')
  for (const file of [...SHIPPED_PAGES, ...TYPE_FILES]) {
    const words = readPage(file).match(/[\w./-]*\w/g)
    const isCommit = word => /^(?=.*\d)(?=.*[a-f])[\da-f]{7,40}$/.test(word)
    const named = words.filter(word => isCommit(word) || (/[./]/.test(word) && unshipped.has(word)))
    t.deepEqual(named, [], file)
  }
})

test("each of the registry's packages names the repository, and the linker's notices go with the binary", t => {
  const repository = repositoryAt('https://github.com/example/is-url-http')
  const stage = temporaryFolder()
  fs.cpSync(path.join(project, 'node_modules/is-url-http'), stage, { recursive: true })
  const manifest = { ...require(path.join(stage, 'package.json')), scripts: undefined, repository }
  fs.writeFileSync(path.join(stage, 'package.json'), JSON.stringify(manifest))
  fs.writeFileSync(path.join(stage, LINKER_NOTICES), 'Zig')
  const destination = temporaryFolder()
  const tarballs = writeRegistryForm(stage, destination)
  const manifestIn = ({ filename }) => JSON.parse(run(destination, 'tar', ['-xOzf', filename, 'package/package.json']))
  t.like(tarballs.map(manifestIn), [{ repository }, { repository }])
  const noticesIn = ({ files }) => files.map(file => file.path).filter(file => file.endsWith('NOTICES.txt'))
  t.deepEqual(tarballs.map(noticesIn), [
    ['LINKER-NOTICES.txt', 'THIRD-PARTY-NOTICES.txt'],
    ['npm/THIRD-PARTY-NOTICES.txt']
  ])
})

wasmTest("the registry's form takes its binary from the platform's package, and else runs on WebAssembly", t => {
  const destination = temporaryFolder()
  const tarballs = writeRegistryForm(path.join(project, 'node_modules/is-url-http'), destination, '@example')
  const split = install(
    '--ignore-scripts',
    '--offline',
    ...tarballs.map(({ filename }) => path.join(destination, filename))
  )
  t.is(probe(split), 'native,true,false')
  const nested = path.join(split, 'node_modules/is-url-http/node_modules')
  fs.mkdirSync(nested)
  fs.renameSync(path.join(split, 'node_modules/@example'), path.join(nested, '@example'))
  t.is(probe(split), 'native,true,false')
  fs.rmSync(nested, { recursive: true })
  t.is(probe(split), 'wasm,true,false')
})

test('publint and attw pass on the tarball', t => {
  t.regex(tool('publint', 'run', '--strict', '--level=warning', tarball), /All good/)
  t.regex(tool('attw', tarball), /No problems found/)
})

// The working tree as a repository of its own, so that uncommitted changes are tested too.
function gitUrl() {
  const folder = temporaryFolder()
  const git = (...args) => run(root, 'git', [`--git-dir=${path.join(folder, '.git')}`, `--work-tree=${root}`, ...args])
  run(folder, 'git', ['init'])
  git('add', '--all')
  git('-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', 'commit', '-m', 'test')
  return `git+${pathToFileURL(folder)}`
}

test('a git URL builds as it installs', t => {
  t.is(probe(install('--allow-git=all', gitUrl())), 'native,true,false')
})

test('a git URL with --ignore-scripts says why it has no binary', t => {
  const unbuilt = install('--allow-git=all', '--ignore-scripts', gitUrl())
  t.throws(() => probe(unbuilt), { message: /--ignore-scripts skips/ })
})
