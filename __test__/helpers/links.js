'use strict'

const fs = require('node:fs')
const path = require('node:path')
const markdown = require('markdown-it')()

const tokensOf = file => markdown.parse(fs.readFileSync(file, 'utf8'), {})

// As GitHub makes them: `with-axios-got-or-nodehttp` for "With axios, got or node:http".
const anchorFor = heading =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

const anchorsOf = file =>
  tokensOf(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(token => anchorFor(token.content))

const relativeLinksOf = file =>
  tokensOf(file)
    .flatMap(token => token.children ?? [])
    .map(token => token.attrGet('href') ?? token.attrGet('src'))
    .filter(link => link !== null && !link.startsWith('https://'))

function isAlive(link, page) {
  const [file, anchor] = link.split('#')
  const target = file === '' ? page : path.join(page, '..', file)
  return fs.existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor))
}

// The links of those pages that lead to no file in the folder, or to no heading.
exports.deadLinks = (folder, pages) =>
  pages.flatMap(page =>
    relativeLinksOf(path.join(folder, page))
      .filter(link => !isAlive(link, path.join(folder, page)))
      .map(link => `${page}: ${link}`)
  )
