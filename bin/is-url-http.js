#!/usr/bin/env node
'use strict'

process.exitCode = require('../lib/cli/main').main(process.argv.slice(2))
