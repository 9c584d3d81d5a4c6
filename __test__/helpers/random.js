'use strict'

// A seeded generator, so that a failure repeats. TEST_SEED tries other inputs.
exports.createRandom = (seed = Number(process.env.TEST_SEED ?? 1)) => {
  let state = Math.imul(seed, 0x9e3779b1) | 1
  const below = limit => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return Math.floor(((state >>> 0) / 2 ** 32) * limit)
  }
  const pick = items => items[below(items.length)]
  const chance = percent => below(100) < percent
  const some = (most, make) => Array.from({ length: below(most + 1) }, make)
  return { below, pick, chance, some }
}
