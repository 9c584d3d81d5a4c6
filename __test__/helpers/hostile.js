'use strict'

const shape = (start, unit, end) => size =>
  start + unit.repeat(Math.floor((size - start.length - end.length) / unit.length)) + end

const distinctHan = count => Array.from({ length: count }, (_, index) => String.fromCharCode(0x4e00 + index)).join('')

// Each makes a URL of nearly `size` characters.
exports.hostileUrls = {
  'many labels': shape('https://', 'a.', 'com'),
  'one label': shape('https://', 'a', '.com'),
  'at signs': shape('https://', '@', 'example.com'),
  slashes: shape('https:', '/\\', 'example.com'),
  tabs: shape('https://exa', '\t', 'mple.com'),
  colons: shape('https://[', ':', ']'),
  'port zeros': shape('https://example.com:', '0', '1'),
  'address zeros': shape('https://0x', '0', '1'),
  'escapes in the host': shape('https://', '%61', '.com'),
  'ignored characters': shape('https://a', '\u00ad', '.com'),
  'combining marks': shape('https://a', '\u0301\u0323', '.com'),
  'expanding characters': shape('https://', '\u3316', '.com'),
  'long Unicode labels': shape('https://', `${distinctHan(999)}.`, 'com'),
  'long punycode labels': shape('https://é.', `${require('node:url').domainToASCII(distinctHan(600))}.`, 'com'),
  'full-width labels': shape('https://', 'ａ．', 'com'),
  'full-width zeros': shape('https://', '０', '1'),
  'ASCII punycode labels': shape('https://', `${require('node:url').domainToASCII(distinctHan(600))}.`, 'com'),
  'under a trusted suffix': shape('https://', `${distinctHan(999)}.`, 'corp.internal'),
  'dot segments': shape('https://example.com', '/a/b/../..', '/'),
  climbing: shape('https://example.com', '/..', '/'),
  'escapes in the path': shape('https://example.com/', '東', ''),
  'stray percent signs': shape('https://example.com/', '%%36', ''),
  'look-alike labels': shape('https://', 'аррӏе.', 'com'),
  'www labels': shape('https://', 'www.', 'example.com'),
  parameters: shape('https://example.com/?', 'b&%61&', ''),
  trackers: shape('https://example.com/#/?', 'utm_a&', ''),
  'nested redirects': shape('', 'https://www.google.com/url?q=', 'https://example.com')
}

// The same, and what makes the trimming and the repair of typed text work hardest.
exports.hostileTypedUrls = {
  ...exports.hostileUrls,
  'no scheme': shape('', 'a', '.com'),
  'many schemes': shape('', 'htp://', 'example.com'),
  'punctuation in a scheme': shape('http', '; ', 'example.com'),
  commas: shape('a', ',', 'com'),
  numbers: shape('', '1.', 'a'),
  brackets: shape('', '[]', ':1'),
  joiners: shape('क्', '\u200d', '.com'),
  'spaces inside': shape('example.com/', ' ', 'a'),
  'marks at the ends': shape('example.con', '\u200b', ''),
  carets: shape('example.con/', '^', '')
}

const repeated =
  (unit, head = '') =>
  size =>
    head + unit.repeat(size / unit.length)

// Each makes free text of about that size.
exports.hostileTexts = {
  ...Object.fromEntries(
    [
      'a',
      'a.',
      'a.b_',
      '.-',
      'a:',
      'a@',
      '1.',
      '1:',
      'http://',
      'www.',
      'a.com+',
      'a.com中',
      'a.com#（',
      '中.',
      '"a.io/`',
      '//',
      'a@a.io/'
    ].map(unit => [unit, repeated(unit)])
  ),
  ...Object.fromEntries(['(', '<', '（', '.', 'a.'].map(unit => [`a.com/ then ${unit}`, repeated(unit, 'a.com/')])),
  ...Object.fromEntries(['a@', 'a中', 'a.b。', '!'].map(unit => [`http:// then ${unit}`, repeated(unit, 'http://a.')])),
  // Escape sequences. The names are JSON, so that printing one sends nothing to the terminal.
  ...Object.fromEntries(
    ['\x1b[', '\x1b]0;', '\x1b]8;;a.io\x07', 'a.com/\x1b[m', 'http://a\x1b[m', 'a.\x1b[m', '\\e[1;ma.b'].map(unit => [
      JSON.stringify(unit),
      repeated(unit)
    ])
  ),
  // Touching links, bad ports, open brackets and quotes.
  ...Object.fromEntries(
    [
      'ahttp://a',
      '+http:',
      'http://a:b',
      'a.com:a',
      'a.com/( ',
      'a.com/[{( ] ',
      'a.com/—',
      "='a.com/—",
      "'\\na.com",
      'a.It(',
      '@a.com'
    ].map(unit => [unit, repeated(unit)])
  ),
  ...Object.fromEntries(
    ['🎉', '🎉.', '.[1]', '[1]', '[/a', '&lt', '(/', "'a", ';http:', '…'].map(unit => [
      `a.com/a then ${unit}`,
      repeated(unit, 'a.com/a')
    ])
  ),
  // Escapes, and the values that hold a link.
  ...Object.fromEntries(
    [
      '&amp;',
      '&#46',
      '&a',
      '\\\\',
      '\\u002ea',
      'a[.]',
      ';a.com',
      '&#46;a.com',
      '="http://a.io/&#9;',
      '](http://a.io/(',
      '"a.io"  ',
      '|a=a.io/|',
      'a.md?'
    ].map(unit => [unit, repeated(unit)])
  ),
  // Citations, particles, arrows and placeholders.
  ...Object.fromEntries(
    ['[1]🎉', '[b][1]', '[a^]', '[1]로', '=[1]🎉', '로', '→', '->'].map(unit => [
      `a.com/?a=b then ${unit}`,
      repeated(unit, 'a.com/?a=b')
    ])
  ),
  ...Object.fromEntries(
    ['a.com.{', 'a.com{a}', 'a.com$a', '{{{{}-a.com', 'a.com<a>.', 'href="a.io/ ', "a.io/ src='"].map(unit => [
      unit,
      repeated(unit)
    ])
  ),
  // Code spans, elements, markup in a host, and names that only a blocklist takes.
  ...Object.fromEntries(
    [
      '`a.io``a.io',
      '````a.io ',
      '>http://a.io ',
      '<loc>\nhttp://a.io ',
      '<loc><![CDATA[http://a.io ',
      'a="a.io ',
      'a.com<b>',
      'a.com<b ',
      'a.com**',
      'a.b/',
      'a.b?a.io ',
      'a_a.io&amp;',
      '1.1.1.1/'
    ].map(unit => [unit, repeated(unit)])
  ),
  'a long name of an attribute': size => `${repeated('a.io:')(size / 2)}="${repeated(' a.io')(size / 2)}`,
  'tags before a closing one': size => `a.com/${repeated('<aaaaaaaab>')(size)}</aaaaaaaaa>`,
  'spaces before an attribute': size => `href=${repeated(' ')(size / 2)}"${repeated(' a.io')(size / 2)}`,
  'a long reference': size => `a.com/&#${repeated('0')(size)}`,
  'brackets closed later': size => `${repeated('a.com/(')(size / 2)} ${repeated(')')(size / 2)}`,
  'hyphens before a name': size => `${repeated('.-')(size)}a.com`,
  'backslashes before a name': size => `"${repeated('\\')(size)}na.com`
}
