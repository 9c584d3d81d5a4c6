'use strict'

// Picks a count or an input size. `npm test` takes the first, and `npm run test:full` the second.
exports.sized = (quick, full) => (process.env.TEST_SIZE === 'full' ? full : quick)
