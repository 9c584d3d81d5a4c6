'use strict'

// npm run bench -- [--only=SUITE]... [CORPUS]...

const os = require('node:os')
const { parseArgs } = require('node:util')
const { engine } = require('..')
const { readUrlSets } = require('./inputs')

const SUITES = [
  'targets',
  'verdicts',
  'calls',
  'policies',
  'lists',
  'cleaning',
  'sites',
  'finding',
  'bare-names',
  'bulk',
  'modes',
  'tables',
  'fetch',
  'load',
  'hostile',
  'hostile-text',
  'form',
  'pattern-worst',
  'memory'
]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true } }
})
const urlSets = readUrlSets(positionals)
const corpus = Object.values(urlSets).flat()

console.log(`Node ${process.version}, ${engine} engine, ${os.cpus()[0].model}, ${corpus.length} real URLs`)

async function main() {
  for (const suite of values.only ?? SUITES) await require(`./suites/${suite}`)(corpus, urlSets)
}

main()
