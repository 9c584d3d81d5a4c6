'use strict'

// Preloaded into a process, this writes its peak memory in bytes to standard error.

const fs = require('node:fs')

// On Linux, `maxRSS` starts at the size of the parent process.
const peakKilobytes = () =>
  process.platform === 'linux'
    ? Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))?.[1])
    : process.resourceUsage().maxRSS

process.on('exit', () => fs.writeSync(2, String(1024 * peakKilobytes())))
