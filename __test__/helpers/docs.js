'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { files } = require('../../package.json')
const { root } = require('./project')

const filesIn = (folder, ending) =>
  fs
    .readdirSync(path.join(root, folder))
    .filter(name => name.endsWith(ending))
    .map(name => path.posix.join(folder, name))

const ALL_PAGES = [...filesIn('.', '.md'), ...filesIn('docs', '.md')]
const isShipped = page =>
  page.startsWith('docs/') ? !files.includes(`!${page}`) : page === 'README.md' || files.includes(page)
const SHIPPED_PAGES = ALL_PAGES.filter(isShipped)
const TYPE_FILES = [...filesIn('.', '.d.ts'), ...filesIn('entries', '.d.ts')]

const readPage = file => fs.readFileSync(path.join(root, file), 'utf8').replaceAll('\r', '')

// The contents of each fenced block in that language.
const blocksIn = (markdown, language) =>
  [...markdown.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map(match => match[1])

// The first block of TypeScript under a heading of a docs page.
const readExample = (page, heading) => blocksIn(readPage(`docs/${page}`).split(`## ${heading}\n`)[1], 'ts')[0]

module.exports = { ALL_PAGES, SHIPPED_PAGES, TYPE_FILES, blocksIn, readExample, readPage }
