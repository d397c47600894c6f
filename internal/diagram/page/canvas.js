import { placeCopies } from "./copies.js";
import { byId, svg } from "./dom.js";
import { Minimap } from "./minimap.js";
import { kinds } from "./model.js";
import { covers, nameplate } from "./rect.js";
import { boxShape, crossingShape, wireShape } from "./shapes.js";
import { Viewport } from "./viewport.js";

/** Shows a scene, and what is selected in it. */
export class Canvas {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.element = byId("canvas");
    this.world = byId("world");
    this.viewport = new Viewport(this.element, this.world, () => this.onMove());
    this.minimap = new Minimap(this.viewport);
    /** @type {Map<Box | Wire, SVGElement>} */
    this.shapes = new Map();
    /** Holds the selection's links that have no wire of their own. */
    this.overlay = svg("g", { class: "overlay" });
    /** Holds the copies of its neighbours that are out of sight. */
    this.foreground = svg("g", { class: "copies" });
    /** @type {Map<Box, SVGElement>} */
    this.copies = new Map();
    /** @type {{item: Box | Wire, arrows: Link[]} | undefined} What stands out from a faded graph. */
    this.spotlit = undefined;
    /** @type {{box?: Box} | undefined} Set if the last single click was on the canvas, with the box that it selected. */
    this.firstClick = undefined;

    this.element.addEventListener("click", (event) => this.onClick(event));
    addEventListener("mousedown", (event) => this.onAnyPress(event), { capture: true });
    addEventListener("click", (event) => this.onAnyPress(event), { capture: true });
    byId("zoom-in").addEventListener("click", () => this.viewport.zoom(1.25));
    byId("zoom-out").addEventListener("click", () => this.viewport.zoom(0.8));
    byId("zoom-fit").addEventListener("click", () => app.fit());
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    if (this.viewport.dragged) return;
    const [item] = [...this.copies, ...this.shapes].find(([, shape]) => shape.contains(/** @type {Node} */ (event.target))) ?? [];
    const box = item && "key" in item ? item : undefined;
    this.firstClick = { box: isToggle(event) ? undefined : box };
    if (box && isToggle(event)) this.app.activate(box);
    else this.app.select(item);
  }

  /**
   * Takes the second click of a double click, wherever it lands: the first has moved the graph, or
   * opened a panel, under the pointer.
   * @param {MouseEvent} event
   */
  onAnyPress(event) {
    if (event.detail < 2) this.firstClick = undefined;
    if (!this.firstClick) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click" && event.detail === 2 && this.firstClick.box) this.app.activate(this.firstClick.box);
  }

  onMove() {
    this.minimap.follow();
    if (this.spotlit) this.drawNeighbours(this.spotlit.item, this.spotlit.arrows);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { boxes, wires } = scene;
    const { app } = this;
    this.shapes.clear();
    this.spotlit = undefined;
    /** @param {Box} box */
    const drawBox = (box) => {
      const foldable = box.module !== undefined && app.model.data.modules[box.module].installed;
      this.shapes.set(box, boxShape(box, `${app.nameOf(box)}, ${kinds[box.kind].name}`, foldable));
    };
    boxes.filter((box) => box.children).forEach(drawBox);
    for (const wire of wires.toSorted((a, b) => Number(Boolean(a.role)) - Number(Boolean(b.role)))) {
      this.shapes.set(wire, wireShape(wire, `${app.nameOf(wire.from)} ${verbOf(wire)} ${app.nameOf(wire.to)}`));
    }
    const belowBoxes = this.shapes.size;
    boxes.filter((box) => !box.children).forEach(drawBox);
    [...this.shapes.values()].forEach((shape, i) => (shape.id = `shape-${i}`));
    this.world.replaceChildren();
    for (const shape of [...this.shapes.values()].toSpliced(belowBoxes, 0, this.overlay)) this.world.append(shape);
    this.world.append(this.foreground);
    this.minimap.draw(app.view === "findings" || boxes.length === 0 ? undefined : scene);
  }

  /**
   * Brings out the selection and what it is linked to. In the graph, all else fades.
   * @param {Box | Wire | undefined} selection
   * @param {Link[]} arrows The links of a selected box.
   */
  highlight(selection, arrows) {
    const { scene, view } = this.app;
    const wires = scene.wires.filter((wire) => wire === selection || wire.from === selection || wire.to === selection);
    const near = new Set([...wires, ...arrows].flatMap((link) => [link, link.from, link.to]));
    for (const [item, shape] of this.shapes) {
      shape.classList.toggle("selected", item === selection);
      shape.classList.toggle("near", near.has(item));
    }
    const fades = selection !== undefined && !("children" in selection) && view !== "findings";
    this.world.classList.toggle("faded", fades);
    this.spotlit = fades ? { item: selection, arrows } : undefined;
    this.copies.clear();
    this.overlay.replaceChildren();
    this.foreground.replaceChildren();
    this.onMove();
    this.element.setAttribute("aria-activedescendant", (selection && this.shapes.get(selection)?.id) ?? "");
  }

  /**
   * Draws what the scene lacks to show a selection whole: links across frames, and copies of far boxes.
   * @param {Box | Wire} item
   * @param {Link[]} arrows
   */
  drawNeighbours(item, arrows) {
    const { visible } = this.viewport;
    const isBox = "key" in item;
    const ends = [...new Set(isBox ? [item, ...arrows.flatMap(({ from, to }) => [from, to])] : [item.from, item.to])];
    const near = ends.filter((box) => covers(visible, nameplate(box)));
    const far = isBox && !near.includes(item) ? [] : ends.filter((box) => !near.includes(box));
    const copies = placeCopies(far, near, new Set((isBox ? arrows : [item]).map(({ to }) => to)), visible);

    this.copies = new Map([...copies].map(([box, copy]) => [box, boxShape(copy, `${this.app.nameOf(box)}, out of sight`, false)]));
    const wires = new Map(this.app.scene.wires.filter(({ from, to }) => from === item || to === item).map((wire) => [`${wire.from.key} to ${wire.to.key}`, wire]));
    this.overlay.replaceChildren();
    this.foreground.replaceChildren(...this.copies.values());
    for (const { from, to } of arrows) {
      const wire = wires.get(`${from.key} to ${to.key}`);
      const copied = copies.has(from) || copies.has(to);
      if (wire) this.shapes.get(wire)?.classList.toggle("near", !copied);
      if (wire && !copied) continue;
      const link = { from: copies.get(from) ?? from, to: copies.get(to) ?? to, chains: [], role: wire?.role };
      (copied ? this.foreground : this.overlay).prepend(crossingShape(link, to === item));
    }
  }
}

/** @param {Link} link */
export const verbOf = ({ role }) => (role === "missing" ? "should wait for" : "waits for");

/** @param {MouseEvent} event */
const isToggle = (event) => event.target instanceof Element && event.target.closest(".toggle") !== null;
