// The keyboard. The dialog in index.html lists these keys.

import { byId } from "./dom.js";
import { middleBox } from "./framing.js";

/** @typedef {import("./app.js").App} App */

/** @type {Record<string, Point | undefined>} */
const directions = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @param {App} app */
export function bindKeys(app) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("keys"));
  const query = /** @type {HTMLInputElement} */ (byId("query"));
  const { viewport } = app.canvas;
  const wires = new WireTour(app);
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    1: () => app.showView("findings"),
    2: () => app.showView("graph"),
    3: () => app.showView("stages"),
    4: () => app.showView("order"),
    j: () => app.showFinding(app.finding + 1),
    k: () => app.showFinding(app.finding - 1),
    v: () => app.toggleValues(),
    e: () => wires.step(1),
    E: () => wires.step(-1),
    t: switchTheme,
    "+": () => viewport.zoom(1.25),
    "=": () => viewport.zoom(1.25),
    "-": () => viewport.zoom(0.8),
    0: () => app.fit(),
    "/": () => { query.focus(); query.select(); },
    "?": () => dialog.showModal(),
    Escape: () => app.select(undefined),
  };
  byId("theme").addEventListener("click", switchTheme);
  byId("show-keys").addEventListener("click", () => dialog.showModal());
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === query || dialog.open) return;
    const onCanvas = event.target === app.canvas.element || event.target === document.body;
    const action = actions[event.key] ?? (onCanvas ? canvasAction(app, event) : undefined);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @type {(app: App, event: KeyboardEvent) => (() => void) | undefined} */
function canvasAction(app, { key, shiftKey }) {
  const box = app.selectedBox;
  const direction = directions[key];
  if (!direction) return box && (key === "Enter" || key === " ") ? () => app.activate(box) : undefined;
  if (shiftKey) return () => app.canvas.viewport.pan(-80 * direction.x, -80 * direction.y);
  return () => {
    const next = box ? nearestBox(app.scene.boxes, box, direction) : firstBox(app);
    app.canvas.element.focus();
    app.select(next ?? box);
  };
}

/** @param {App} app */
function firstBox({ view, scene, canvas }) {
  return view === "findings" ? scene.boxes.at(0) : middleBox(canvas.viewport, scene.boxes);
}

/** Selects the wires of a box in turn. */
class WireTour {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {{wire: Wire, around: Box} | undefined} */
    this.last = undefined;
  }

  /** @param {number} by */
  step(by) {
    const { selection, scene } = this.app;
    const around = this.last && this.last.wire === selection ? this.last.around : this.app.selectedBox ?? firstBox(this.app);
    const wires = scene.wires.filter(({ from, to }) => from === around || to === around);
    const now = wires.findIndex((wire) => wire === selection);
    const wire = wires.at(now < 0 ? Math.min(by, 0) : (now + by) % wires.length);
    if (!around || !wire) return;
    this.last = { wire, around };
    this.app.canvas.element.focus();
    this.app.selectWire(wire, around);
  }
}

/**
 * Returns the nearest box in a direction, preferring one straight ahead. A frame counts as its heading.
 * @param {Box[]} boxes
 * @param {Box} from
 * @param {Point} direction
 */
function nearestBox(boxes, from, direction) {
  /** @param {Box} box */
  const anchor = (box) => (box.children ? { x: box.x, y: box.y + 20 } : { x: box.x, y: box.y + box.height / 2 });
  const origin = anchor(from);
  const ahead = boxes.flatMap((box) => {
    const [x, y] = [anchor(box).x - origin.x, anchor(box).y - origin.y];
    const [along, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y + y * direction.x)];
    // Boxes are far wider than tall, so a step sideways counts for less than one up or down.
    return along > 1 ? [{ box, cost: along + aside * (direction.x ? 3 : 0.6) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost).at(0)?.box;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}
