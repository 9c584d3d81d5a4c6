import urlRegexSafe = require('is-url-http/url-regex-safe')

export = urlRegexSafe
