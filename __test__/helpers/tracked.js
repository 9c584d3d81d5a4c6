'use strict'

// URLs built to land on the edges of cleaning and display.

const { awkwardUrl } = require('./awkward')

const words = text => text.split(' ')

// Each is a tracker on every site.
const TRACKERS = words('utm_source UTM_Medium utm%5Fterm %75tm_id utm_ fbclid gclid MSCLKID mc_eid _ga')
// None is, outside the sites that own some of them.
const OTHER_NAMES = [
  ...words('a b B ref source id q si s t utm xutm_a fbclid2 %61 %7e %2f % %%361 %zz é a+b a;utm_a a[]'),
  ''
]
const VALUES = [...words('1 a%2fb a%2Bb+c == https://example.org/?utm_a=1 %FF %26 é ? / %E2%80%AE %C3%BC %C2%A0'), '']
const HOSTS = words(
  'example.com www.example.com www.www.example.com www.com example.com:443 example.com:80 bücher.de аррӏе.com пример.рф'
)
const PATHS = [
  ...words(
    '/ /a /a/ /a// /A /%61 /%2e%2E%2f /%7Ea /ü /%c3%bc /%E2%80%8B /%F0%9F%98%80 /%ED%A0%80 /%C0%AF /%25C3%25BC /a%20b'
  ),
  ''
]
const WRAPPERS = words(
  'https://www.google.com/url?sa=t&q= https://l.facebook.com/l.php?h=1&u= https://l.instagram.com/?u= https://slack-redir.net/link?url= ' +
    'https://eur01.safelinks.protection.outlook.com/?url= https://www.youtube.com/redirect?q= https://out.reddit.com/t3_a?url= ' +
    'https://duckduckgo.com/l/?uddg='
)

// `pairs` are those of the query, as they were written.
function trackedUrl({ pick, chance, some }) {
  const pair = () => {
    const isTracker = chance(30)
    return { isTracker, text: pick(isTracker ? TRACKERS : OTHER_NAMES) + (chance(85) ? `=${pick(VALUES)}` : '') }
  }
  const join = pairs => pairs.map(({ text }) => text).join('&')
  const pairs = some(5, pair)
  const page = `${pick(['http', 'https'])}://${pick(HOSTS)}${pick(PATHS)}`
  const fragment = chance(30) ? `#${pick(['', 'top', '/page?', '!/a?', '?'])}${join(some(2, pair))}` : ''
  return { url: `${page}${pairs.length > 0 || chance(10) ? '?' : ''}${join(pairs)}${fragment}`, pairs }
}

const SHARED_PAGES = words(
  'youtu.be/aB-_1 youtu.be/%61b/ youtu.be/watch youtu.be/a;jsessionid=1 youtu.be/a/b youtu.be:443/a m.youtube.com/watch ' +
    'youtube.com/%77atch/ youtube.com/shorts/a a.substack.com/p/tea substack.com/app-link/post bilibili.com/video/BV1a/ ' +
    'xiaohongshu.com/explore/1 amazon.com/dp/B0 google.com/search google.com/%73earch/ ebay.com/itm/1 reddit.com/r/a ' +
    'facebook.com/a linkedin.com/in/a cdn.discordapp.com/a.png'
)
// Each tracks on some of those pages, or must stay on one.
const SHARE_NAMES = words(
  'v t si feature pp app r triedRedirect post_id spm_id_from mid p xhsshare xsec_token ref_ tag th ved q ssuid ' +
    '$deep_link share_id __cft__[0] trk trackingCode hm'
)

// A link as a big site's share button gives it, in many spellings.
function sharedUrl({ pick, chance, some }) {
  const name = () => (chance(80) ? pick(SHARE_NAMES) : pick(TRACKERS))
  const pair = () => `${chance(15) ? encodeURIComponent(name()).toUpperCase() : name()}=${pick(VALUES)}`
  const page = `${pick(['http', 'https'])}://${pick(['', '', 'www.'])}${pick(SHARED_PAGES)}`
  const fragment = chance(20) ? `#${pick(['t=9', `/a?${pair()}`, pair()])}` : ''
  return `${page}${chance(90) ? `?${some(6, pair).join('&')}` : ''}${fragment}`
}

const wrap = (url, wrapper) => wrapper + encodeURIComponent(Buffer.from(url).toString())

// Tracked, awkward or both, in up to three redirect links.
function mixedUrl(random) {
  const { url } = trackedUrl(random)
  const inner = random.chance(50) ? url : awkwardUrl(random) + (random.chance(50) ? url.replace(/^[^?#]*/, '') : '')
  return (random.chance(25) ? random.some(3, () => random.pick(WRAPPERS)) : []).reduce(wrap, inner)
}

module.exports = { SHARE_NAMES, WRAPPERS, mixedUrl, sharedUrl, trackedUrl, wrap }
