'use strict'

const { spawnSync } = require('node:child_process')
const test = require('ava')
const { repositoryAt, repositoryOfClone } = require('../../scripts/repository')
const { root, run, temporaryFolder } = require('../helpers/project')

const EXPECTED = { type: 'git', url: 'git+https://github.com/Example/repo.git' }

test("each form of a git URL gives npm's form, with its case and without credentials", t => {
  for (const url of [
    'https://github.com/Example/repo',
    'https://github.com/Example/repo.git/',
    'git+https://github.com/Example/repo.git',
    'https://x-access-token:secret@github.com/Example/repo.git',
    'https://github.com/Example/repo?token=secret#main',
    'git@github.com:Example/repo.git',
    'github.com:Example/repo',
    'ssh://git@github.com:22/Example/repo.git',
    'git://github.com/Example/repo.git'
  ]) {
    t.deepEqual(repositoryAt(url), EXPECTED, url)
  }
  t.is(repositoryAt('https://git.example.com:8443/a/b/c').url, 'git+https://git.example.com:8443/a/b/c.git')
})

test('a local folder, or a URL that names no repository, gives none', t => {
  for (const url of ['', '/home/me/repo', '../a:b', 'C:\\repo', 'C:/repo', 'file:///repo', 'https://github.com/']) {
    t.is(repositoryAt(url), undefined, url)
  }
})

test("a clone's repository is its origin, and not a mirror of that", t => {
  const clone = temporaryFolder()
  run(clone, 'git', ['init'])
  t.is(repositoryOfClone(clone), undefined)
  run(clone, 'git', ['remote', 'add', 'origin', 'git@github.com:Example/repo.git'])
  run(clone, 'git', ['config', 'url.https://mirror.example.com/.insteadOf', 'git@github.com:'])
  t.deepEqual(repositoryOfClone(clone), EXPECTED)
})

test('the release stops at a bad --repository, and does not print it', t => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/release.js', '--repository=secret'], { cwd: root })
  t.is(status, 1)
  t.is(String(stderr), '--repository takes a git URL, such as https://github.com/example/repo.\n')
})
