import isUrlHttp = require('../index')

export = isUrlHttp
