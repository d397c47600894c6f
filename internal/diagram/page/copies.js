// A neighbour of the selection that lies out of sight gets a copy at the side of the canvas.

import { nameplate, overlaps } from "./rect.js";
import { boxSize } from "./text.js";

const copyGap = 12;

/**
 * Returns a copy of each box for which there is room, clear of others. As in the graph, what is waited for is on the left.
 * @param {Box[]} far
 * @param {Box[]} near The selection, and its neighbours that are in sight.
 * @param {Set<Box>} awaited
 * @param {Rect} visible
 */
export function placeCopies(far, near, awaited, visible) {
  const taken = near.map(nameplate);
  const level = taken[0]?.y ?? visible.y + visible.height / 2;
  const rows = Array.from({ length: Math.ceil(visible.height / copyGap) }, (_, i) => visible.y + i * copyGap)
    .sort((a, b) => Math.abs(a - level) - Math.abs(b - level));
  /** @type {Map<Box, Box>} */
  const copies = new Map();
  for (const box of far) {
    const size = boxSize(box.title, box.caption);
    const x = awaited.has(box) ? visible.x : visible.x + visible.width - size.width;
    /** @param {number} y */
    const isFree = (y) => y + size.height <= visible.y + visible.height && !taken.some((other) => overlaps({ x, y, ...size }, other, copyGap));
    const y = rows.find(isFree);
    if (y === undefined) continue;
    const copy = { ...box, ...size, x, y, children: undefined };
    copies.set(box, copy);
    taken.push(copy);
  }
  return copies;
}
