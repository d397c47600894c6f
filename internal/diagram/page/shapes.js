// Turns boxes and wires into SVG.

import { svg } from "./dom.js";
import { kinds } from "./model.js";
import { centreOf, nameplate, union } from "./rect.js";
import { labelIndent } from "./scene_finding.js";

/**
 * @param {Box} box
 * @param {string} name What a screen reader and a tooltip call the box.
 * @param {boolean} foldable
 */
export function boxShape(box, name, foldable) {
  const { width, height, kind, children } = box;
  const middle = children ? 20 : height / 2;
  const rounded = ["variable", "local", "output"].includes(kind);
  const sign = foldable ? (children ? "−" : "+") : kinds[kind].sign;
  return svg("g", {
    class: `box ${kind}${children ? " frame" : ""}`, transform: `translate(${box.x} ${box.y})`,
    role: "button", "aria-label": name, "aria-expanded": foldable ? Boolean(children) : undefined,
  },
  !children && svg("title", {}, name),
  foldable && !children && svg("rect", { class: "body behind", x: 5, y: 4, width: width - 10, height, rx: 7 }),
  svg("rect", { class: "body", width, height, rx: rounded ? height / 2 : 7 }),
  children && svg("rect", { class: "heading", width, height: 2 * middle }),
  svg("g", { class: foldable ? "sign toggle" : "sign" },
    svg("rect", { x: 9, y: middle - 9, width: 18, height: 18, rx: rounded ? 9 : 4 }),
    svg("text", { x: 18, y: middle }, sign)),
  svg("text", { class: "title", x: 35, y: box.caption ? 16 : middle }, box.title),
  box.caption && svg("text", { class: "caption", x: 35, y: 33 }, box.caption),
  box.badge && badgeShape(box.badge, { x: width - 2, y: 2 }));
}

/** @type {(text: string, at: Point) => SVGElement} */
function badgeShape(text, { x, y }) {
  return svg("g", { class: text === "!" ? "badge alert" : "badge" }, svg("circle", { cx: x, cy: y, r: text.length > 1 ? 11 : 9 }), svg("text", { x, y }, text));
}

/**
 * @param {Wire} wire
 * @param {string} [name] What a screen reader calls a wire that can be selected.
 */
export function wireShape({ points, vertical, cornered, role, label }, name) {
  const tip = points[points.length - 1];
  const heading = headingAtEnd(points, vertical);
  const size = role ? 11 : 7;
  // A thick line that ran to the tip would blunt it.
  const line = [...points.slice(0, -1), { x: tip.x - heading.x * (size - 1), y: tip.y - heading.y * (size - 1) }];
  const course = cornered ? corneredPath(line) : curvedPath(line, vertical);
  return svg("g", { class: `wire ${role ?? ""}`, role: name && "button", "aria-label": name },
    svg("path", { class: "reach", d: course }),
    svg("path", { class: "line", d: course }),
    svg("path", { class: "head", d: `M0 0l${-size} ${-size / 2}v${size}z`, transform: `matrix(${heading.x} ${heading.y} ${-heading.y} ${heading.x} ${tip.x} ${tip.y})` }),
    label && labelShape(label));
}

/** @type {(points: Point[], vertical: boolean) => string} */
function curvedPath(points, vertical) {
  return points.map(({ x, y }, i) => {
    if (i === 0) return `M${x} ${y}`;
    const last = points[i - 1];
    const [midX, midY] = [(last.x + x) / 2, (last.y + y) / 2];
    return vertical ? `C${last.x} ${midY} ${x} ${midY} ${x} ${y}` : `C${midX} ${last.y} ${midX} ${y} ${x} ${y}`;
  }).join("");
}

/**
 * Draws a course of level and upright stretches, with round corners.
 * @param {Point[]} points
 */
function corneredPath(points) {
  /** @type {(corner: Point, towards: Point) => string} */
  const near = (corner, towards) => {
    const share = Math.min(0.5, 12 / Math.hypot(towards.x - corner.x, towards.y - corner.y));
    return `${corner.x + (towards.x - corner.x) * share} ${corner.y + (towards.y - corner.y) * share}`;
  };
  return points.map((point, i) => {
    const at = `${point.x} ${point.y}`;
    if (i === 0) return `M${at}`;
    return i === points.length - 1 ? `L${at}` : `L${near(point, points[i - 1])}Q${at} ${near(point, points[i + 1])}`;
  }).join("");
}

/**
 * Returns the direction in which a course arrives, as a step of length 1.
 * @type {(points: Point[], vertical: boolean) => Point}
 */
function headingAtEnd(points, vertical) {
  const tip = points[points.length - 1];
  const last = points.findLast((point) => (vertical ? point.y !== tip.y : point.x !== tip.x)) ?? tip;
  return vertical ? { x: 0, y: tip.y > last.y ? 1 : -1 } : { x: tip.x > last.x ? 1 : -1, y: 0 };
}

/** @param {WireLabel} label */
function labelShape({ x, y, side, badge, verdict, place, code }) {
  const at = side === "left" ? x - labelIndent : x + labelIndent;
  return svg("g", { class: `label ${side}` },
    badge && badgeShape(badge, { x, y }),
    svg("text", { x: at, y: code ? y - 9 : y },
      verdict && svg("tspan", { class: "verdict" }, verdict),
      svg("tspan", { class: "caption", dx: verdict ? 10 : 0 }, place)),
    code && svg("text", { class: "code", x: at, y: y + 9 }, code.before, svg("tspan", { class: "marked" }, code.marked), code.after));
}

/**
 * Draws a link straight from box to box, across whatever frames lie between. Between boxes above each other it
 * takes a lane beside them, or a column of neighbours would look like a chain.
 * @param {Link} link
 * @param {boolean} laneOnRight
 */
export function crossingShape(link, laneOnRight) {
  const [from, to] = [nameplate(link.from), nameplate(link.to)];
  const both = union(from, to);
  /** @type {(box: Rect, right: boolean) => Point} */
  const side = (box, right) => ({ x: box.x + (right ? box.width : 0), y: centreOf(box).y });
  const cornered = both.width < from.width + to.width + 20 && both.height > from.height + to.height;
  const lane = laneOnRight ? both.x + both.width + 22 : both.x - 22;
  const points = cornered
    ? [side(from, laneOnRight), { x: lane, y: centreOf(from).y }, { x: lane, y: centreOf(to).y }, side(to, laneOnRight)]
    : [side(from, to.x > from.x), side(to, to.x <= from.x)];
  const shape = wireShape({ ...link, points, vertical: false, cornered });
  shape.classList.add("near");
  return shape;
}
