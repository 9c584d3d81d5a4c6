'use strict'

// Which option a mistyped name was meant to be.

/**
 * The Levenshtein distance: how many letters must be added, dropped or changed.
 * @type {(first: string, second: string) => number}
 */
function editDistance(first, second) {
  let above = Array.from({ length: second.length + 1 }, (_, index) => index)
  for (let row = 0; row < first.length; row++) {
    const current = [row + 1]
    for (let column = 0; column < second.length; column++) {
      const byAdding = current[column] + 1
      const byDropping = above[column + 1] + 1
      const byChanging = above[column] + (first[row] === second[column] ? 0 : 1)
      current.push(Math.min(byAdding, byDropping, byChanging))
    }
    above = current
  }
  return above[second.length]
}

/**
 * Gives `allowHosts` for `allowedHosts` or `allow_hosts`.
 * @type {(typed: string, names: readonly string[]) => string | undefined}
 */
function nearestName(typed, names) {
  const most = Math.max(2, Math.floor(typed.length / 3))
  const near = names.filter(name => Math.abs(name.length - typed.length) <= most)
  const distances = near.map(name => editDistance(typed.toLowerCase(), name.toLowerCase()))
  const least = Math.min(...distances)
  return least <= most && least < typed.length ? near[distances.indexOf(least)] : undefined
}

module.exports = { nearestName }
