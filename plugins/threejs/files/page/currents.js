// SPDX-License-Identifier: MIT-0

/**
 * The water at some metres east and north of the export's origin.
 * @param {ArrayBuffer} file The bytes of currents.bin.
 * @param {number} east
 * @param {number} north
 * @returns {{height: number, east: number, north: number} | null} In metres and m/s; null on land.
 */
export function sampleCurrents(file, east, north) {
  const floats = new Float32Array(file);
  const words = new Uint32Array(file);
  const column = Math.floor((east - floats[0]) / floats[2]);
  const row = Math.floor((floats[1] - north) / floats[2]);
  if (!(Math.min(column, row) >= 0 && Math.max(column, row) < words[3])) {
    return null;
  }
  /** @type {(from: number, to: number) => number} */
  const area = (from, to) =>
    (floats[from] - east) * (floats[to + 1] - north) - (floats[to] - east) * (floats[from + 1] - north);
  const cell = 4 + row * words[3] + column;
  for (let triangle = words[cell]; triangle < words[cell + 1]; triangle += 3) {
    const [a, b, c] = words.subarray(triangle, triangle + 3);
    const [forA, forB, forC] = [area(b, c), area(c, a), area(a, b)];
    const total = forA + forB + forC;
    if (Math.min(forA, forB, forC) >= 0 && total > 0) {
      /** @type {(field: number) => number} */
      const mixed = (field) =>
        (forA * floats[a + field] + forB * floats[b + field] + forC * floats[c + field]) / total;
      return { height: mixed(2), east: mixed(3), north: mixed(4) };
    }
  }
  return null;
}
