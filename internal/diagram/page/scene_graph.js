// Lays out the graph. Each frame is arranged on its own, and is then one box to the frame around it.

import { Folding, strongestRole } from "./fold.js";
import { arrange } from "./layout.js";

const framePadding = 20;
const frameHeading = 40;

/**
 * @param {import("./model.js").Model} model
 * @param {import("./fold.js").Sight} sight
 * @returns {Scene}
 */
export function graphScene(model, sight) {
  const folding = new Folding(model, sight);
  const idle = folding.idleProviders();
  const wiresIn = liftToSiblings([...folding.links.values()].filter(({ to }) => !idle.has(to)));
  const size = arrangeFrame(folding.root, wiresIn);
  /** @type {Scene} */
  const scene = {
    bounds: { x: 0, y: 0, ...size }, boxes: [], wires: [], idle,
    standIn: (node, stage) => folding.boxOf(node, stage),
  };
  collect(scene, folding.root, { x: 0, y: 0 }, wiresIn);
  return scene;
}

/**
 * Turns each link into a wire between two boxes of one frame, and returns the wires of each frame.
 * @param {Link[]} links
 */
function liftToSiblings(links) {
  /** @type {(box: Box) => Box[]} */
  const lineage = (box) => (box.parent ? [...lineage(box.parent), box] : [box]);
  /** @type {Map<Box, Map<string, Wire>>} */
  const wiresIn = new Map();
  for (const link of links) {
    const [own, other] = [lineage(link.from), lineage(link.to)];
    const depth = own.findIndex((box, i) => box !== other[i]);
    const [frame, from, to] = [own[depth - 1], own[depth], other[depth]];
    if (!from || !to) continue; // One end is a frame that holds the other.
    const wires = wiresIn.get(frame) ?? new Map();
    const key = `${from.key} to ${to.key}`;
    const wire = wires.get(key) ?? { from, to, chains: [], points: [], vertical: from.kind === "stage" };
    for (const chain of link.chains) wire.chains.push(chain);
    wire.role = strongestRole([wire.role, link.role]);
    wiresIn.set(frame, wires.set(key, wire));
  }
  return wiresIn;
}

/**
 * Places a frame's boxes relative to its inside, and returns the size of that.
 * @param {Box} frame
 * @param {Map<Box, Map<string, Wire>>} wiresIn
 * @returns {Size}
 */
function arrangeFrame(frame, wiresIn) {
  const children = frame.children ?? [];
  for (const child of children.filter((box) => box.children)) {
    const inside = arrangeFrame(child, wiresIn);
    child.width = Math.max(child.width, inside.width + 2 * framePadding);
    child.height = inside.height + frameHeading + framePadding;
  }
  const wires = [...(wiresIn.get(frame)?.values() ?? [])];
  if (children[0]?.kind === "stage") return stack(children, wires);
  const ends = new Set(wires.flatMap(({ from, to }) => [from, to]));
  const joined = children.filter((box) => ends.has(box));
  const position = new Map(joined.map((box, i) => [box, i]));
  const pairs = wires.map(({ from, to }) => ({ first: position.get(to) ?? 0, second: position.get(from) ?? 0 }));
  const { routes, ...size } = arrange(joined, pairs, false);
  wires.forEach((wire, i) => (wire.points = routes[i].points.reverse()));
  return shelve(children.filter((box) => !ends.has(box)), size);
}

/**
 * Puts the stages below each other, in their order whether or not one reads from the one before.
 * @param {Box[]} stages
 * @param {Wire[]} wires
 * @returns {Size}
 */
function stack(stages, wires) {
  const width = Math.max(...stages.map((stage) => stage.width));
  for (const stage of stages) stage.width = width;
  const pairs = wires.map(({ from, to }) => ({ first: stages.indexOf(to), second: stages.indexOf(from), label: { width: 10, height: 16 } }));
  const unjoined = stages.slice(1).map((_, i) => ({ first: i, second: i + 1 })).filter(({ first, second }) =>
    !pairs.some((pair) => pair.first === first && pair.second === second));
  const { routes, ...size } = arrange(stages, [...unjoined, ...pairs], true);
  wires.forEach((wire, i) => (wire.points = routes[unjoined.length + i].points.reverse()));
  return size;
}

/**
 * Puts the boxes that no wire touches in rows below the others, and returns the size of the whole.
 * @param {Box[]} boxes
 * @param {Size} above
 */
function shelve(boxes, above) {
  const gap = 12;
  const area = boxes.reduce((sum, box) => sum + (box.width + gap) * (box.height + gap), 0);
  const limit = Math.max(above.width, Math.sqrt(3 * area));
  const size = { ...above };
  let [x, y] = [0, above.height && above.height + 2 * gap];
  for (const box of boxes.toSorted((a, b) => a.height - b.height)) {
    if (x > 0 && x + box.width > limit) [x, y] = [0, size.height + gap];
    Object.assign(box, { x, y });
    size.width = Math.max(size.width, x + box.width);
    size.height = Math.max(size.height, y + box.height);
    x += box.width + gap;
  }
  return size;
}

/**
 * Adds a frame's contents to the scene, moved to where its inside starts.
 * @param {Scene} scene
 * @param {Box} frame
 * @param {Point} origin
 * @param {Map<Box, Map<string, Wire>>} wiresIn
 */
function collect(scene, frame, origin, wiresIn) {
  /** @param {Point} point */
  const move = (point) => Object.assign(point, { x: point.x + origin.x, y: point.y + origin.y });
  for (const wire of wiresIn.get(frame)?.values() ?? []) {
    wire.points.forEach(move);
    scene.wires.push(wire);
  }
  for (const box of frame.children ?? []) {
    move(box);
    scene.boxes.push(box);
    collect(scene, box, { x: box.x + framePadding, y: box.y + frameHeading }, wiresIn);
  }
}
