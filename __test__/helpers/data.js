'use strict'

const fs = require('node:fs')
const path = require('node:path')

const folder = process.env.URL_TEST_DATA

// For suites that read public data. With the variable set, a missing file fails them.
exports.dataTest = (title, body) =>
  folder ? require('ava')(title, body) : require('ava').skip(`${title} (needs URL_TEST_DATA)`, body)

exports.readData = name => fs.readFileSync(path.join(folder, name), 'utf8')

exports.realUrls = () =>
  ['universities', 'public-apis'].flatMap(name => exports.readData(`corpus/${name}.txt`).trim().split(/\r?\n/))

exports.readCases = name =>
  fs
    .readFileSync(path.join(__dirname, '../cases', `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
