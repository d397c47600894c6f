import { centreOf } from "./rect.js";

/** The smallest scale at which the canvas can still be read. */
export const legibleScale = 0.65;

/** Pans and zooms the canvas, by pointer, wheel, pinch and on request. */
export class Viewport {
  /**
   * @param {HTMLElement} canvas
   * @param {HTMLElement} world
   * @param {() => void} onChange
   */
  constructor(canvas, world, onChange) {
    this.onChange = onChange;
    this.canvas = canvas;
    this.world = world;
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    /** @type {Map<number, Point>} */
    this.pointers = new Map();
    /** How far the pointer has moved since it went down. */
    this.travelled = 0;
    /** @type {Rect | undefined} What was last fitted, until the user moves away from it. */
    this.fitted = undefined;

    addEventListener("resize", () => this.refit());
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      this.travelled = 0;
      if (event.button === 0) this.pointers.set(event.pointerId, this.pointOf(event));
    });
    addEventListener("pointermove", (event) => this.onMove(event));
    addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
  }

  /** Whether the last click was the end of a drag. */
  get dragged() {
    return this.travelled > 4;
  }

  /** The part of the canvas that the legend and the buttons leave free. */
  get window() {
    const { width, height } = this.canvas.getBoundingClientRect();
    const margin = width < 600 ? 12 : 24;
    return { x: margin, y: margin, width: Math.max(1, width - 2 * margin), height: Math.max(1, height - 2 * margin - 42) };
  }

  /** The part of the scene that is in the window. */
  get visible() {
    const { x, y } = this.window;
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale, ...this.sizeAt(this.scale) };
  }

  /**
   * Returns how much of a scene the window holds at a scale.
   * @param {number} scale
   */
  sizeAt(scale) {
    const { width, height } = this.window;
    return { width: width / scale, height: height / scale };
  }

  /**
   * Returns the scale at which an area fills the window.
   * @param {Size} area
   */
  scaleFor(area, largest = 1.15) {
    const { width, height } = this.window;
    return Math.min(largest, width / area.width, height / area.height);
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20);
    // A pinch on a touchpad arrives as a wheel with the control key, in far smaller steps.
    this.zoom(Math.exp(-Math.max(-0.4, Math.min(0.4, pixels / (event.ctrlKey ? 100 : 500)))), this.pointOf(event));
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const now = this.pointOf(event);
    const other = [...this.pointers.values()].find((point) => point !== last);
    this.pointers.set(event.pointerId, now);
    this.travelled += Math.hypot(now.x - last.x, now.y - last.y);
    if (other) this.zoom(Math.hypot(now.x - other.x, now.y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1), other);
    else this.pan(now.x - last.x, now.y - last.y);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    if (right || down) this.fitted = undefined;
    this.x += right;
    this.y += down;
    this.world.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
    this.onChange();
  }

  /**
   * @param {number} factor
   * @param {Point} [around] The point of the canvas that stays put.
   */
  zoom(factor, around) {
    const { x, y, width, height } = this.window;
    const fixed = around ?? { x: x + width / 2, y: y + height / 2 };
    const change = Math.max(Math.min(0.03, this.scale), Math.min(3, this.scale * factor)) / this.scale;
    this.scale *= change;
    this.pan((this.x - fixed.x) * (change - 1), (this.y - fixed.y) * (change - 1));
  }

  /**
   * Centres an area. If it does not fit at the smallest scale, this shows its top left.
   * @param {Rect} area
   * @param {number} smallest
   */
  fit(area, smallest) {
    const { x, y, width, height } = this.window;
    this.scale = Math.max(smallest, this.scaleFor(area));
    this.x = x - area.x * this.scale;
    this.y = y - area.y * this.scale;
    this.pan(Math.max(0, width - area.width * this.scale) / 2, Math.max(0, height - area.height * this.scale) / 2);
    this.fitted = area;
  }

  /**
   * @param {Rect} area
   * @param {number} scale
   */
  centre(area, scale) {
    const [middle, target] = [centreOf(this.window), centreOf(area)];
    Object.assign(this, { scale, x: middle.x - target.x * scale, y: middle.y - target.y * scale, fitted: undefined });
    this.pan(0, 0);
  }

  /**
   * Pans back from the emptiness around a scene.
   * @param {Rect} bounds
   */
  stayWithin(bounds) {
    const { x, y, width, height } = this.visible;
    /** @type {(start: number, length: number, least: number, room: number) => number} */
    const inside = (start, length, least, room) => (length > room ? least + (room - length) / 2 : Math.max(least, Math.min(start, least + room - length)));
    this.centre({ x: inside(x, width, bounds.x, bounds.width), y: inside(y, height, bounds.y, bounds.height), width, height }, this.scale);
  }

  /** Follows a change in the canvas's size, but not so far that what could be read no longer can. */
  refit() {
    if (this.fitted) this.fit(this.fitted, Math.min(this.scale, legibleScale));
    else this.onChange();
  }

  /**
   * Pans as little as it takes to have an area in sight, or else its top left.
   * @param {Rect} area
   */
  bringIntoSight(area) {
    const { x, y, width, height } = this.window;
    /** @type {(start: number, length: number, room: number) => number} */
    const shift = (start, length, room) => Math.max(-start, Math.min(0, room - start - length));
    this.pan(
      shift(this.x + area.x * this.scale - x, area.width * this.scale, width),
      shift(this.y + area.y * this.scale - y, area.height * this.scale, height),
    );
  }
}
