'use strict'

// The `repository` field of the published manifests. npm refuses to publish with provenance unless it names the
// repository whose workflow is publishing.

const { spawnSync } = require('node:child_process')

/** @typedef {{ type: 'git', url: string }} Repository */

const NETWORK_SCHEMES = /^(?:git\+)?(?:https?|ssh|git):\/\//
/** git's short form for ssh: `git@github.com:example/repo.git`. One letter before the colon is a Windows drive. */
const SHORT_SSH = /^(?:[^@/]+@)?([^@/:]{2,}):(?!\/\/)\/?(.+)$/

/**
 * The field for a git URL, or `undefined` if the URL is of no server, as `/home/me/repo` and `file:///repo` are.
 * @type {(gitUrl: string) => Repository | undefined}
 */
function repositoryAt(gitUrl) {
  const url = NETWORK_SCHEMES.test(gitUrl) ? gitUrl.replace(/^git\+/, '') : gitUrl.replace(SHORT_SSH, 'ssh://$1/$2')
  if (!NETWORK_SCHEMES.test(url) || !URL.canParse(url)) return undefined
  // The user name and password are left out, since a remote in CI often holds a token.
  const { protocol, host, hostname, pathname } = new URL(url)
  // The port of an ssh server is not that of its website.
  const server = protocol.startsWith('http') ? host : hostname
  const name = pathname.replace(/(?:\.git)?\/*$/, '')
  return name === '' ? undefined : { type: 'git', url: `git+https://${server}${name}.git` }
}

/**
 * The field for the remote `origin` of the clone in that folder, if it has one on a server.
 * @type {(folder: string) => Repository | undefined}
 */
function repositoryOfClone(folder) {
  // `git remote get-url` would apply `insteadOf`, and so could give a private mirror.
  const { stdout } = spawnSync('git', ['config', '--get', 'remote.origin.url'], { cwd: folder, encoding: 'utf8' })
  return repositoryAt(stdout?.trim() ?? '')
}

module.exports = { repositoryAt, repositoryOfClone }
