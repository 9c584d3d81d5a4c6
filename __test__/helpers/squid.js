'use strict'

// Starts Debian's Squid for proxy.js.

const { spawn } = require('node:child_process')
const { createHash } = require('node:crypto')
const { once } = require('node:events')
const fs = require('node:fs')
const net = require('node:net')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { temporaryFolder } = require('./project')
const { ALLOWED, FORBIDDEN } = require('./servers')

async function freePort(address) {
  const server = net.createServer()
  await once(server.listen(0, address), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

function isListening(address, port) {
  const socket = net.connect(port, address)
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false
  )
}

const loginRules = folder => `
  auth_param basic program /usr/lib/squid/basic_ncsa_auth ${folder}/passwords
  auth_param basic children 1
  acl signed_in proxy_auth REQUIRED
  http_access deny !signed_in`

// It denies a name that is not in its hosts file, so that it never asks DNS.
const configuration = ({ folder, address, port, names, credentials, refusesTunnels }) => `
  http_port ${address}:${port}
  visible_hostname proxy
  hosts_file ${folder}/hosts
  ${credentials ? loginRules(folder) : ''}
  ${refusesTunnels ? 'http_access deny CONNECT' : ''}
  acl known dstdomain -n ${ALLOWED} ${FORBIDDEN} ${Object.keys(names).join(' ')}
  http_access allow known
  http_access deny all
  logformat targets %rm %>rd:%>rP
  access_log stdio:${folder}/access.log targets
  cache deny all
  cache_log /dev/null
  max_filedescriptors 16384
  netdb_filename none
  pid_filename none
  pinger_enable off
  shutdown_lifetime 0 seconds
`

async function startSquid(t, { address, names, credentials, refusesTunnels }) {
  const folder = temporaryFolder()
  // Started by root, Squid runs as another user.
  fs.chmodSync(folder, 0o777)
  const port = await freePort(address)
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text)
  const hosts = Object.entries(names).map(([name, [first]]) => `${first} ${name}\n`)
  write('hosts', hosts.join(''))
  write('squid.conf', configuration({ folder, address, port, names, credentials, refusesTunnels }))
  if (credentials) {
    const hash = createHash('md5').update(credentials[1]).digest('hex')
    write('passwords', `${credentials[0]}:${hash}\n`)
  }

  const squid = spawn('/usr/sbin/squid', ['-N', '-d1', '-n', `test${port}`, '-f', path.join(folder, 'squid.conf')])
  const closed = once(squid, 'close')
  let output = ''
  squid.stderr.on('data', chunk => (output += chunk))
  // It says that it accepts connections a moment before it does.
  while (!output.includes('Accepting HTTP') || !(await isListening(address, port))) {
    const hasEnded = await Promise.race([closed, sleep(10)])
    if (hasEnded) throw new Error(`Squid did not start: ${output}`)
  }

  async function stop() {
    // Squid logs a tunnel only when it ends.
    squid.kill('SIGINT')
    await closed
    const lines = fs.readFileSync(path.join(folder, 'access.log'), 'utf8').split('\n')
    // A connection that sent no request is logged with no target.
    return lines.filter(line => /^[A-Z]+ [^-].*:\d+$/.test(line))
  }
  t.teardown(stop)
  return { port, stop }
}

module.exports = { startSquid }
