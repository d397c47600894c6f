// Lays out one finding: its nodes from top to bottom, with the source line beside each edge.

import { breakCycles } from "./layers.js";
import { arrange } from "./layout.js";
import { kinds, unstaged, unwritten } from "./model.js";
import { boxSize, keepEnd, keepStart, narrowed, textWidth } from "./text.js";

/** @typedef {import("./model.js").Model} Model */

/** The room between a wire and its label, which leaves space for the step's number. */
export const labelIndent = 20;

/**
 * @param {Model} model
 * @param {Finding} finding
 * @returns {Scene}
 */
export function findingScene(model, finding) {
  const boxes = finding.nodes.map((node) => declarationBox(model, finding, node));
  // A loop reads along its arrows. Anything else starts with what comes first, so its arrows point up.
  const downwards = finding.edges.some(({ role }) => role === "cut");
  const pairs = finding.edges.map((edge, i) => {
    const [from, to] = [finding.nodes.indexOf(edge.from), finding.nodes.indexOf(edge.to)];
    const label = edgeLabel(model, finding, i);
    /** @type {Wire} */
    const wire = { from: boxes[from], to: boxes[to], chains: [[edge]], role: edge.role, points: [], vertical: true, label };
    return { first: downwards ? from : to, second: downwards ? to : from, label, wire };
  });
  const { closing } = breakCycles(boxes.length, pairs);
  const straight = pairs.filter((pair) => !closing.has(pair));
  const { width, height, routes } = arrange(boxes, straight, true);
  straight.forEach(({ wire, label }, i) => {
    wire.points = downwards ? routes[i].points : routes[i].points.reverse();
    Object.assign(label, routes[i].labelAt);
  });
  const bounds = { x: 0, y: 0, width, height };
  for (const { wire, label } of pairs.filter((pair) => closing.has(pair))) routeBack(wire, label, bounds);
  return { bounds, boxes, wires: pairs.map(({ wire }) => wire), idle: new Set(), standIn: standIns(model, boxes) };
}

/**
 * Gives the blocks outside a finding boxes too, which are not drawn, so that a selection can name them.
 * @param {Model} model
 * @param {Box[]} drawn
 * @returns {Scene["standIn"]}
 */
function standIns(model, drawn) {
  const boxes = new Map(drawn.map((box) => [box.node, box]));
  return (node) => {
    if (!boxes.has(node) && !model.isValue(node)) {
      const { kind, name } = model.data.nodes[node];
      const children = model.isCall(node) ? [] : undefined;
      boxes.set(node, { key: `node ${node}`, kind, title: name, caption: "", node, stage: unstaged, children, x: 0, y: 0, width: 0, height: 0 });
    }
    return boxes.get(node);
  };
}

/**
 * Returns the part of a finding to show first if it is too large for the window.
 * @param {Scene} scene
 * @returns {Rect}
 */
export function aroundVerdict({ wires, bounds }) {
  const label = wires.find((wire) => wire.label?.verdict)?.label;
  if (!label) return bounds;
  const start = label.x - (label.side === "left" ? label.width : 0);
  const [x, y] = [Math.max(bounds.x, start - 160), Math.max(bounds.y, label.y - 100)];
  const [right, bottom] = [Math.min(bounds.x + bounds.width, start + label.width + 300), Math.min(bounds.height, label.y + 100)];
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * Leads the wire that closes a loop up a lane on the left, and widens the bounds to hold it. From the
 * lowest box it leaves downwards, where its label adds no width.
 * @param {Wire} wire
 * @param {WireLabel} label
 * @param {Rect} bounds
 */
function routeBack(wire, label, bounds) {
  const { from, to } = wire;
  const [lane, high] = [bounds.x - 32, to.y + to.height / 2];
  const arrival = [{ x: lane, y: high }, { x: to.x, y: high }];
  let [left, right] = [lane, bounds.x + bounds.width];
  if (from.y + from.height >= bounds.height) {
    const [x, low] = [from.x + from.width / 2, bounds.height + label.height + 28];
    wire.points = [{ x, y: bounds.height }, { x, y: low }, { x: lane, y: low }, ...arrival];
    Object.assign(label, { x, y: (bounds.height + low) / 2 - 2 });
    [right, bounds.height] = [Math.max(right, x + label.width), low];
  } else {
    const low = from.y + from.height / 2 + (from === to ? 16 : 0);
    wire.points = [{ x: from.x, y: low }, { x: lane, y: low }, ...arrival];
    Object.assign(label, { x: lane, y: (low + high) / 2, side: "left" });
    left -= label.width;
  }
  Object.assign(wire, { vertical: false, cornered: true });
  Object.assign(bounds, { x: left, width: right - left });
}

/** @type {(model: Model, finding: Finding, node: number) => Box} */
function declarationBox(model, finding, node) {
  const { name, kind, module } = model.data.nodes[node];
  const home = model.home(node);
  const title = keepStart(model.isCall(node) ? model.data.modules[module].name : name, 56);
  const caption = kinds[kind].name + (home && ` in ${keepEnd(home, 48)}`);
  const badge = stepNumbers(finding, (step) => step.node === node && step.edge < 0);
  return { key: `node ${node}`, kind, title, caption, node, stage: unstaged, badge, x: 0, y: 0, ...boxSize(title, caption) };
}

/** @type {(model: Model, finding: Finding, index: number) => WireLabel} */
function edgeLabel(model, finding, index) {
  const { role, kind, quote } = finding.edges[index];
  const verdicts = { cut: "✂ cut here", missing: "+ missing order", cause: `! ${finding.label.replaceAll("`", "")}`, loop: "", trace: "" };
  const verdict = role ? verdicts[role] : "";
  const place = keepEnd(model.place(quote), 48) || unwritten[kind];
  const code = model.data.quotes[quote]?.marked ? narrowed(model.data.quotes[quote], 56) : undefined;
  const heading = (verdict ? textWidth(verdict, "verdict") + 10 : 0) + textWidth(place, "caption");
  const width = labelIndent + Math.max(heading, code ? textWidth(`${code.before}${code.marked}${code.after}`, "code") : 0);
  const badge = stepNumbers(finding, (step) => step.edge === index);
  return { x: 0, y: 0, width, height: code ? 34 : 16, side: "right", badge, verdict, place, code };
}

/**
 * Names the first step that matches, with a plus if there are more.
 * @type {(finding: Finding, matches: (step: Step) => boolean) => string}
 */
function stepNumbers(finding, matches) {
  const first = finding.steps.findIndex(matches);
  return first < 0 ? "" : `${first + 1}${finding.steps.findLastIndex(matches) > first ? "+" : ""}`;
}
