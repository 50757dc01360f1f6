// Polygons, as lists of [x, y] corners.

export const middleOf = (polygon) =>
  [0, 1].map((axis) => polygon.reduce((sum, corner) => sum + corner[axis], 0) / polygon.length);

/** The middle of one of a table's zones, in shares of its picture. */
export const spotOf = (zone, table) =>
  middleOf(zone).map((at, axis) => at / table.image_size[axis]);

export function areaOf(polygon) {
  const crossed = ([x, y], index) => x * polygon.at(index - 1)[1] - y * polygon.at(index - 1)[0];
  return Math.abs(polygon.map(crossed).reduce((sum, part) => sum + part)) / 2;
}

export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
