'use strict'

// Which option a mistyped name was meant to be.

/** @type {(first: string, second: string) => number} Levenshtein's: how many letters must be added, dropped or changed. */
function editDistance(first, second) {
  let above = Array.from({ length: second.length + 1 }, (_, index) => index)
  for (let row = 0; row < first.length; row++) {
    const current = [row + 1]
    for (let column = 0; column < second.length; column++) {
      current.push(
        Math.min(current[column] + 1, above[column + 1] + 1, above[column] + Number(first[row] !== second[column]))
      )
    }
    above = current
  }
  return above[second.length]
}

/** @type {(typed: string, names: readonly string[]) => string | undefined} `allowHosts` for `allowedHosts` or `allow_hosts`. */
function nearestName(typed, names) {
  const most = Math.max(2, Math.floor(typed.length / 3))
  const near = names.filter(name => Math.abs(name.length - typed.length) <= most)
  const distances = near.map(name => editDistance(typed.toLowerCase(), name.toLowerCase()))
  const least = Math.min(...distances)
  return least <= most && least < typed.length ? near[distances.indexOf(least)] : undefined
}

module.exports = { nearestName }
