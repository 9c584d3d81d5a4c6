'use strict'

// Preloaded into a process, this writes its peak memory in bytes to standard error.
process.on('exit', () => require('node:fs').writeSync(2, String(1024 * process.resourceUsage().maxRSS)))
