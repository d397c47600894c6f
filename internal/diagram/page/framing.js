// Chooses what part of a graph is in sight. It never zooms out so far that the names cannot be read.

import { distanceBetween, nameplate, union } from "./rect.js";
import { legibleScale } from "./viewport.js";

/** @typedef {import("./viewport.js").Viewport} Viewport */

/** The scale for a graph that cannot be shown whole. */
const readingScale = 0.85;

/**
 * Shows the whole scene if it can then be read, and else the part around a box.
 * @param {Viewport} viewport
 * @param {Scene} scene
 * @param {Box | undefined} box
 */
export function frameScene(viewport, { bounds }, box) {
  if (!box || viewport.scaleFor(bounds) >= legibleScale) return viewport.fit(bounds, 0);
  const scale = Math.min(readingScale, viewport.scaleFor(box));
  if (scale >= legibleScale) viewport.centre(box, scale);
  else viewport.centre({ ...box, ...viewport.sizeAt(legibleScale) }, legibleScale);
  viewport.stayWithin(bounds);
}

/**
 * Brings a box into sight with as many of its neighbours as fit, the nearest first. It moves only if it must.
 * @param {Viewport} viewport
 * @param {Box} box
 * @param {Box[]} neighbours
 */
export function frameNeighbours(viewport, box, neighbours) {
  let area = nameplate(box);
  for (const other of neighbours.map(nameplate).sort((a, b) => distanceBetween(a, area) - distanceBetween(b, area))) {
    if (viewport.scaleFor(union(area, other)) >= legibleScale) area = union(area, other);
  }
  const scale = Math.min(viewport.scale < legibleScale ? readingScale : viewport.scale, viewport.scaleFor(area, Infinity));
  if (scale === viewport.scale) viewport.bringIntoSight(area);
  else viewport.centre(area, scale);
}

/**
 * Returns the box nearest to the middle of what is in sight.
 * @param {Viewport} viewport
 * @param {Box[]} boxes
 */
export function middleBox({ visible }, boxes) {
  return boxes.toSorted((a, b) => distanceBetween(nameplate(a), visible) - distanceBetween(nameplate(b), visible)).at(0);
}

/**
 * Returns the box to open a large graph on: one that is marked, or else the one with the most arrows.
 * @param {Scene} scene
 */
export function busiestBox({ boxes, wires }) {
  const arrows = new Map(boxes.map((box) => [box, 0]));
  for (const box of wires.flatMap(({ from, to }) => [from, to])) arrows.set(box, (arrows.get(box) ?? 0) + 1);
  return boxes.find(({ badge }) => badge) ?? [...arrows].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}
