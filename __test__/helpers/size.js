'use strict'

// Picks a count or an input size. `npm run test:full` reruns every file that requires this one, with TEST_SIZE=full.
exports.sized = (quick, full) => (process.env.TEST_SIZE === 'full' ? full : quick)
