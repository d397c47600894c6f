import { Canvas } from "./canvas.js";
import { button, byId, html, refill } from "./dom.js";
import { boxKey } from "./fold.js";
import { busiestBox, frameNeighbours, frameScene, middleBox } from "./framing.js";
import { bindKeys } from "./keys.js";
import { Model, unstaged } from "./model.js";
import { arrowsOf, neighboursOf, noNeighbours } from "./neighbours.js";
import { findingsPanel, noFindings } from "./panel_findings.js";
import { graphPanel, legend, stagesPanel } from "./panel_graph.js";
import { orderPanel } from "./panel_order.js";
import { selectionPanel } from "./panel_selection.js";
import { covers } from "./rect.js";
import { aroundVerdict, findingScene } from "./scene_finding.js";
import { graphScene } from "./scene_graph.js";
import { Search } from "./search.js";
import { legibleScale } from "./viewport.js";

/** A graph of more nodes than this opens folded, and without its values. */
const smallGraph = 30;

/** How wide a graph can be and still be read whole on a laptop. */
const legibleWidth = 1400;

/** @type {Scene} */
const emptyScene = { bounds: { x: 0, y: 0, width: 1, height: 1 }, boxes: [], wires: [], idle: new Set(), standIn: () => undefined };

/** @type {View[]} */
const viewNames = ["findings", "graph", "stages", "order"];

/** The state of the page, and everything that a user can do to it. */
export class App {
  /** @param {PageData} data */
  constructor(data) {
    this.model = new Model(data);
    /** @type {View} */
    this.view = "findings";
    this.finding = 0;
    const sight = firstSight(this.model);
    this.unfolded = sight.unfolded;
    this.values = sight.values;
    /** @type {Set<number>} */
    this.pinned = new Set();
    this.scene = emptyScene;
    /** @type {Box | Wire | undefined} */
    this.selection = undefined;
    this.neighbours = noNeighbours;
    this.canvas = new Canvas(this);
  }

  /** Opens what the address bar names, or else the first finding, or else the graph. */
  followAddress() {
    const { findings } = this.model.data;
    const number = location.hash.split("/")[1];
    if (findings[Number(number) - 1]) this.finding = Number(number) - 1;
    this.showView(addressedView() ?? (findings.length > 0 ? "findings" : "graph"));
  }

  /** @param {View} view */
  showView(view) {
    this.view = view;
    this.render();
    const { viewport } = this.canvas;
    if (view !== "findings") return frameScene(viewport, this.scene, busiestBox(this.scene));
    viewport.fit(this.scene.bounds, legibleScale);
    if (viewport.scale === legibleScale) viewport.bringIntoSight(aroundVerdict(this.scene));
    const card = document.getElementById(`finding-${this.finding}`);
    if (byId("sidebar").contains(document.activeElement)) card?.focus({ preventScroll: true });
    // As much of the card as fits, but its head in any case.
    if (this.finding > 0) card?.parentElement?.scrollIntoView({ block: "nearest" });
    card?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  showFinding(index) {
    if (!this.model.data.findings[index]) return;
    this.finding = index;
    this.showView("findings");
  }

  /** The selected box, or the one from which the selected wire leads. */
  get selectedBox() {
    return this.selection && ("key" in this.selection ? this.selection : this.selection.from);
  }

  /**
   * @param {Box | Wire | undefined} selection
   * @param {boolean} widely Whether the view may move to take in the neighbours of a box.
   */
  select(selection, widely = true) {
    const box = selection && "key" in selection ? selection : undefined;
    const { viewport } = this.canvas;
    this.selection = selection;
    this.neighbours = box ? neighboursOf(this.model, this.scene, box) : noNeighbours;
    const arrows = this.view === "findings" ? [] : arrowsOf(this.scene, this.neighbours);
    const panel = byId("inspector");
    const focused = document.activeElement;
    refill(panel, selection ? selectionPanel(this, selection) : []);
    panel.hidden = !selection;
    panel.scrollTop = 0;
    // In a narrow window the panel takes the sidebar's place.
    if (focused?.checkVisibility({ visibilityProperty: true }) === false && !panel.contains(document.activeElement)) this.canvas.element.focus();
    this.canvas.highlight(selection, arrows);
    viewport.refit();
    if (box) frameNeighbours(viewport, box, box.children || !widely ? [] : arrows.map(({ from, to }) => (from === box ? to : from)));
  }

  /**
   * Selects a wire that may be out of sight, with as many of its ends as fit.
   * @param {Wire} wire
   * @param {Box} end The one to show in any case.
   */
  selectWire(wire, end) {
    this.select(wire);
    frameNeighbours(this.canvas.viewport, end, [wire.from, wire.to]);
  }

  /**
   * Moves to a box of a scene that has just been drawn.
   * @param {Box | undefined} box
   * @param {boolean} selected
   */
  selectAnew(box, selected) {
    // The panel comes first, since it decides how much room is left.
    byId("inspector").hidden = !selected || !box;
    frameScene(this.canvas.viewport, this.scene, box);
    if (selected) this.select(box);
  }

  /** Shows all of the scene, or as much of it as can be read, around the same place. */
  fit() {
    const { viewport } = this.canvas;
    const box = this.selectedBox ?? middleBox(viewport, this.scene.boxes);
    if (this.view === "findings") viewport.fit(this.scene.bounds, 0);
    else frameScene(viewport, this.scene, box);
  }

  /**
   * Brings out the part of the drawing that a step of the trace tells of.
   * @param {Step} step
   */
  pointAt(step) {
    const wire = /** @type {Wire | undefined} */ (this.scene.wires[step.edge]);
    const box = wire?.from ?? this.scene.boxes.find(({ node }) => node === step.node);
    this.select(undefined);
    this.canvas.highlight(wire ?? box, []);
    if (box) this.canvas.viewport.bringIntoSight(box);
  }

  /**
   * Folds or unfolds a module. From a finding, it leads to the box's place in the graph.
   * @param {Box} box
   */
  activate(box) {
    if (box.module !== undefined) this.toggleModule(box.module, box.key);
    else if (box.node !== undefined && this.view === "findings") this.revealNode(box.node);
  }

  /** @param {number} module */
  toggleModule(module, key = boxKey("module", module, unstaged)) {
    if (!this.unfolded.delete(module) && this.model.data.modules[module].installed) this.unfolded.add(module);
    const selected = this.selection !== undefined;
    this.render();
    const box = this.boxWith(key);
    this.selectAnew(box, selected);
  }

  foldAll() {
    this.unfolded.clear();
    this.renderInPlace();
  }

  toggleValues() {
    this.values = !this.values;
    this.pinned.clear();
    const node = this.selectedBox?.node;
    if (node !== undefined && this.view !== "findings") this.pinned.add(node);
    this.renderInPlace();
  }

  /** Draws the view again, with the selection, or else the box in the middle, where it is now. */
  renderInPlace() {
    const { viewport } = this.canvas;
    const { selection, scene: old } = this;
    const wasWhole = covers(viewport.visible, old.bounds);
    const selected = this.selectedBox;
    this.render();
    const boxes = new Map(this.scene.boxes.map((box) => [box.key, box]));
    /** @type {(box: Box | undefined) => Box | undefined} A box that is folded away lives on in the module around it. */
    const heir = (box) => box && (boxes.get(box.key) ?? heir(box.parent));
    const before = selected ?? middleBox(viewport, old.boxes.filter(({ key }) => boxes.has(key)));
    const after = heir(before);
    const wire = selection && "to" in selection
      ? this.scene.wires.find(({ from, to }) => from.key === selection.from.key && to.key === selection.to.key)
      : undefined;
    byId("inspector").hidden = !selected || !after;
    if (!before || !after || (wasWhole && viewport.scaleFor(this.scene.bounds) >= legibleScale)) {
      frameScene(viewport, this.scene, busiestBox(this.scene));
    } else {
      viewport.fitted = undefined;
      viewport.pan((before.x - after.x) * viewport.scale, (before.y - after.y) * viewport.scale);
      if (!selected) frameNeighbours(viewport, after, []);
    }
    if (selected) this.select(wire ?? after, false);
  }

  /** @param {number} node */
  revealNode(node) {
    const { module, stages } = this.model.data.nodes[node];
    if (this.model.isCall(node)) return this.revealModule(module);
    this.pinned.add(node);
    this.reveal(this.model.lineage[module], boxKey("node", node, this.view === "stages" ? stages[0] ?? unstaged : unstaged));
  }

  /** @param {number} module */
  revealModule(module) {
    const stages = this.model.data.nodes.find((node) => node.module === module)?.stages;
    this.reveal(this.model.lineage[module].slice(0, -1), boxKey("module", module, this.view === "stages" ? stages?.[0] ?? unstaged : unstaged));
  }

  /**
   * @param {number[]} modules Those that hide the box.
   * @param {string} key
   */
  reveal(modules, key) {
    for (const module of modules) this.unfolded.add(module);
    if (this.view === "findings" || (this.view === "stages" && this.model.data.stagesError)) this.view = "graph";
    this.render();
    this.selectAnew(this.boxWith(key), true);
  }

  /** @param {string | undefined} key */
  boxWith(key) {
    return this.scene.boxes.find((box) => box.key === key);
  }

  /** @param {Box} box */
  nameOf({ node, module, title }) {
    if (node !== undefined) return this.model.address(node);
    return module === undefined ? title : this.model.modulePath(module);
  }

  render() {
    const { view, model, unfolded, values, pinned } = this;
    const finding = /** @type {Finding | undefined} */ (model.data.findings[this.finding]);
    if (view === "findings") this.scene = finding ? findingScene(model, finding) : emptyScene;
    else if (view === "stages" && model.data.stagesError) this.scene = emptyScene;
    else this.scene = graphScene(model, { unfolded, values, pinned, staged: view === "stages", ordered: view === "order" });
    this.canvas.draw(this.scene);
    this.select(undefined);

    document.body.dataset.view = view;
    refill(byId("views"), this.tabs());
    refill(byId("sidebar"), { findings: findingsPanel, graph: graphPanel, stages: stagesPanel, order: orderPanel }[view](this));
    refill(byId("legend"), legend(this.scene, view));
    const blank = { findings: finding ? "Nothing to draw" : noFindings(model.data), graph: "Nothing is declared", stages: "No stages", order: "Nothing is declared" }[view];
    Object.assign(byId("blank"), { hidden: this.scene.boxes.length > 0, textContent: blank });
    byId("zoom").hidden = this.scene.boxes.length === 0;
    // Back leads to the view before, and not through each finding.
    const address = view === "findings" && finding ? `#${view}/${this.finding + 1}` : `#${view}`;
    if ((addressedView() ?? view) === view) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
  }

  tabs() {
    const { findings, stages, order } = this.model.data;
    /** @type {[View, string, number | undefined][]} */
    const views = [
      ["findings", "Findings", findings.length], ["graph", "Graph", undefined],
      ["stages", "Stages", stages.length || undefined], ["order", "Order", order.runs.length || undefined],
    ];
    return views.map(([view, name, total]) =>
      button({ id: `view-${view}`, "aria-current": view === this.view }, () => this.showView(view),
        name, total !== undefined && html("span", { class: "tally" }, String(total))));
  }
}

/** Returns the view that the address bar names. */
function addressedView() {
  return viewNames.find((view) => view === location.hash.slice(1).split("/")[0]);
}

/**
 * Returns the most of the graph that can be read at a glance.
 * @param {Model} model
 */
function firstSight(model) {
  const { nodes, modules } = model.data;
  /** @type {import("./fold.js").Sight} */
  const least = { unfolded: new Set(), values: nodes.every((_, node) => model.isValue(node)), pinned: new Set(), staged: false, ordered: false };
  if (nodes.length > smallGraph) return least;
  const unfolded = new Set(modules.flatMap(({ installed }, i) => (installed && i > 0 ? [i] : [])));
  return [{ ...least, unfolded, values: true }, { ...least, unfolded }].find((sight) => graphScene(model, sight).bounds.width <= legibleWidth) ?? least;
}

/** Starts the page. html.go calls it once every module is in place. */
export function start() {
  const app = new App(JSON.parse(byId("data").textContent));
  new Search(app);
  bindKeys(app);
  addEventListener("hashchange", () => app.followAddress());
  app.followAddress();
}
