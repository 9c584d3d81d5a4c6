import urlHttp = require('is-url-http/url-http')

export = urlHttp
