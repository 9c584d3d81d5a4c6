'use strict'

// Standard error often goes to a log, which should hold no password.

const { hideCredentials } = require('../engine/calls')

/** @type {(url: string) => string} For text that was meant as a URL, spaces and all. */
const redactUrl = url => hideCredentials(url) ?? url

/** @type {(text: string) => string} For any other text. A password comes after a colon, so `a@b.csv` stays. */
const redactIfPassword = text => (text.includes(':') ? redactUrl(text) : text)

/** @type {(message: string) => string} The last defence, for a message that may quote anything. */
const redactWords = message => message.replace(/[^\s"']+/g, word => (/:./.test(word) ? redactUrl(word) : word))

module.exports = { redactIfPassword, redactUrl, redactWords }
