import { byId, svg } from "./dom.js";
import { covers } from "./rect.js";

/** The small map of a graph that is not all in sight. A click or a drag on it moves the view. */
export class Minimap {
  /** @param {import("./viewport.js").Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
    this.element = byId("minimap");
    this.lens = svg("rect", { class: "lens" });
    /** @type {Rect | undefined} */
    this.bounds = undefined;
    this.element.addEventListener("pointerdown", (event) => this.onPointer(event));
    this.element.addEventListener("pointermove", (event) => this.onPointer(event));
  }

  /** @param {Scene | undefined} scene */
  draw(scene) {
    this.bounds = scene?.bounds;
    if (!scene) return this.follow();
    const { bounds, boxes } = scene;
    this.element.setAttribute("viewBox", `${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`);
    /** @type {(name: string, some: Box[]) => SVGElement} */
    const outlines = (name, some) => svg("path", { class: name, d: some.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("") });
    this.element.replaceChildren(
      outlines("frames", boxes.filter((box) => box.children)),
      outlines("blocks", boxes.filter((box) => !box.children)),
      outlines("badged", boxes.filter((box) => box.badge && !box.children)),
      this.lens);
    this.follow();
  }

  /** Marks what is in sight. */
  follow() {
    const { visible } = this.viewport;
    this.element.toggleAttribute("hidden", !this.bounds || covers(visible, this.bounds));
    for (const [name, value] of Object.entries(visible)) this.lens.setAttribute(name, String(value));
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    const toScreen = this.element instanceof SVGSVGElement && this.element.getScreenCTM();
    if (event.buttons !== 1 || !toScreen || this.viewport.pointers.size > 0) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    this.viewport.centre({ x, y, width: 0, height: 0 }, this.viewport.scale);
  }
}
