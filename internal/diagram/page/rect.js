// Rectangles.

/** @type {(rect: Rect) => Point} */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @type {(a: Rect, b: Rect) => number} */
export const distanceBetween = (a, b) => Math.hypot(centreOf(a).x - centreOf(b).x, centreOf(a).y - centreOf(b).y);

/** @type {(a: Rect, b: Rect) => Rect} */
export function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.max(a.x + a.width, b.x + b.width) - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/**
 * Allows for rounding.
 * @type {(outer: Rect, inner: Rect) => boolean}
 */
export function covers(outer, inner) {
  const both = union(outer, inner);
  return both.width < outer.width + 1 && both.height < outer.height + 1;
}

/** @type {(a: Rect, b: Rect, gap: number) => boolean} */
export function overlaps(a, b, gap) {
  const both = union(a, b);
  return both.width < a.width + b.width + gap && both.height < a.height + b.height + gap;
}

/**
 * Returns the part of a box that bears its name: all of it, or the start of a frame's heading.
 * @type {(box: Box) => Rect}
 */
export function nameplate({ x, y, width, height, children }) {
  return children ? { x, y, width: Math.min(width, 300), height: 40 } : { x, y, width, height };
}
