'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { awkwardHost, awkwardUrl } = require('./awkward')
const { POLICIES } = require('./policies')
const { awkwardProse } = require('./prose')
const { createRandom } = require('./random')

// Puts probe.js in a project, with that many generated URLs.
exports.addProbe = (project, count) => {
  const random = createRandom()
  const many = (length, make) => Array.from({ length }, () => make(random))
  const inputs = {
    urls: many(count, awkwardUrl),
    hosts: many(count / 4, awkwardHost),
    texts: many(count / 4, awkwardProse)
  }
  fs.writeFileSync(path.join(project, 'inputs.json'), JSON.stringify({ ...inputs, policies: POLICIES }))
  fs.copyFileSync(path.join(__dirname, '../fixtures/probe.js'), path.join(project, 'probe.js'))
}
