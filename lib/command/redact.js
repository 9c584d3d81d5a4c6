'use strict'

// Standard error often goes to a log, which should hold no password.

const { calls } = require('../engine/calls')

/**
 * For text that was meant as a URL, spaces and all.
 * @type {(url: string) => string}
 */
const redactUrl = url => calls.hideCredentials(url) ?? url

/**
 * For any other text. A password comes after a colon, so `a@b.csv` stays.
 * @type {(text: string) => string}
 */
const redactIfPassword = text => (text.includes(':') ? redactUrl(text) : text)

/**
 * Redacts each word by itself. This is the last defence, for a message that may quote anything.
 * @type {(message: string) => string}
 */
const redactWords = message => message.replace(/[^\s"']+/g, word => (/:./.test(word) ? redactUrl(word) : word))

module.exports = { redactIfPassword, redactWords }
