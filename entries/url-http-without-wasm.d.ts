import normalizeUrl = require('./url-http')

export = normalizeUrl
