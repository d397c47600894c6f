// The panel that describes the selected box or wire.

import { verbOf } from "./canvas.js";
import { breakable, button, counted, html, prose } from "./dom.js";
import { excerpt } from "./excerpt.js";
import { kinds, unwritten } from "./model.js";

/** @typedef {import("./app.js").App} App */

/** How many source lines a neighbour's row quotes. Its arrow has them all. */
const mostLines = 2;

/** @type {(app: App, selection: Box | Wire) => (HTMLElement | false | undefined)[]} */
export function selectionPanel(app, selection) {
  const close = button({ class: "tool close", "aria-label": "Clear the selection" }, () => app.select(undefined), "×");
  return [close, ...("key" in selection ? describeBox(app, selection) : describeWire(app, selection))];
}

/**
 * @param {App} app
 * @param {Box} box
 */
function describeBox(app, box) {
  const { data } = app.model;
  const { node, module } = box;
  const heading = html("div", { class: "intro" },
    html("p", {}, kinds[box.kind].name),
    html("h2", {}, html("code", {}, ...breakable(app.nameOf(box)))),
    excerpt(app.model, data.nodes[node ?? -1]?.quote ?? data.modules[module ?? -1]?.quote ?? -1));
  if (node === undefined && module === undefined) return [heading];
  const own = new Set(app.model.nodesOf(box));
  return [
    heading,
    stageRemark(app, [...own]),
    html("div", { class: "actions" },
      app.view === "findings" && button({ class: "tool" }, () => app.activate(box), "Show in the graph"),
      data.modules[module ?? -1]?.installed && button({ id: "fold", class: "tool" }, () => app.activate(box), box.children ? "Fold" : "Unfold"),
      ...data.findings.map((finding, i) => app.view !== "findings" && finding.nodes.some((other) => own.has(other)) &&
        button({ class: "tool" }, () => app.showFinding(i), `${finding.rule} at ${app.model.place(finding.quote)}`))),
    section("Waits for", app.neighbours.awaited, (link) => neighbourItem(app, link, true)),
    section("Is waited for by", app.neighbours.waiting, (link) => neighbourItem(app, link, false)),
    section("Hidden values that it reads", hiddenValues(app, box, own, true), (edge) => edgeItem(app, edge, edge.to)),
    section("Hidden values that read it", hiddenValues(app, box, own, false), (edge) => edgeItem(app, edge, edge.from)),
  ];
}

/**
 * Returns one edge for each value without a box that some nodes read, or that reads them.
 * @type {(app: App, box: Box, own: Set<number>, forwards: boolean) => Edge[]}
 */
function hiddenValues({ model, scene }, box, own, forwards) {
  /** @param {Edge} edge */
  const far = (edge) => (forwards ? edge.to : edge.from);
  /** @param {Edge} edge */
  const isHidden = (edge) => model.stagesAcross(edge, box.stage, forwards).some((stage) => !scene.standIn(far(edge), stage));
  const edges = [...own].flatMap((node) => (forwards ? model.leaving : model.reaching)[node]);
  return distinct(edges.filter((edge) => !own.has(far(edge)) && isHidden(edge)), far);
}

/**
 * Names the stages that hold some nodes, and the reason for the first node's.
 * @type {(app: App, nodes: number[]) => HTMLElement | undefined}
 */
function stageRemark({ model: { data }, view, selectedBox }, nodes) {
  if (data.stages.length < (view === "stages" ? 1 : 2)) return undefined;
  const own = nodes.map((node) => data.nodes[node]);
  const isPart = view === "stages" && selectedBox?.module !== undefined;
  const stages = data.stages.filter((_, i) => (isPart ? i === selectedBox.stage : own.some((node) => node.stages.includes(i))));
  const names = new Intl.ListFormat("en").format(stages.map(({ dir }) => `\`${dir}\``));
  const why = stages.length === 1 && data.stages[own[0].stages[0]] === stages[0] && own[0].why;
  return html("p", { class: "remark" }, ...prose(`In ${stages.length > 1 ? "stages" : "stage"} ${names}${why ? `: it ${why}` : ""}.`));
}

/**
 * @param {App} app
 * @param {Wire} wire
 */
function describeWire(app, wire) {
  /** @param {Box} box */
  const name = (box) => html("code", {}, ...breakable(app.nameOf(box)));
  const chains = distinct(wire.chains, (chain) => chain.map(({ to, quote }) => `${to} ${quote}`).join());
  return [
    html("div", { class: "intro" }, html("p", {}, "edge"), html("h2", {}, name(wire.from), ` ${verbOf(wire)} `, name(wire.to))),
    section("Because of", chains, (chain) => html("div", { class: "chain" }, ...chain.map((edge) => edgeItem(app, edge, edge.to)))),
  ];
}

/**
 * Shows a neighbour once, with what lies on the shortest way to it and the first few lines that lead there.
 * @type {(app: App, link: Link, forwards: boolean) => HTMLElement}
 */
function neighbourItem(app, { from, to, chains }, forwards) {
  const { model } = app;
  const box = forwards ? to : from;
  const between = chains[0].slice(1).map((edge) => (model.isCall(edge.from) ? model.modulePath(model.data.nodes[edge.from].module) : model.address(edge.from)));
  const through = between.length > 3 ? [between[0], "…", ...between.slice(-1)] : [...new Set(between)];
  const causes = chains.map((chain) => (forwards ? chain : chain.toReversed()).find(({ quote }) => quote >= 0) ?? chain[0]);
  const lines = distinct(causes, ({ quote }) => model.place(quote));
  const isDrawn = app.scene.boxes.includes(box);
  return button({ class: "edge neighbour" }, () => (isDrawn ? app.select(box) : app.revealNode(box.node ?? 0)),
    html("code", {}, ...breakable(app.nameOf(box))),
    through.length > 0 && html("span", { class: "hint through" }, "through ", ...breakable(through.join(", "))),
    ...lines.slice(0, mostLines).map((edge) => edgeExcerpt(app, edge)),
    lines.length > mostLines && html("span", { class: "hint" }, `and ${counted(lines.length - mostLines, "other line")}`));
}

/** @type {(app: App, edge: Edge, other: number) => HTMLElement} */
function edgeItem(app, edge, other) {
  const home = app.model.home(other);
  return button({ class: "edge" }, () => app.revealNode(other),
    html("code", {}, ...breakable(app.model.data.nodes[other].name)),
    home && html("span", { class: "hint" }, " in ", ...breakable(home)),
    edgeExcerpt(app, edge));
}

/** @type {(app: App, edge: Edge) => HTMLElement} */
function edgeExcerpt({ model }, { quote, kind }) {
  return excerpt(model, quote) ?? html("span", { class: "excerpt" }, html("span", { class: "place" }, unwritten[kind]));
}

/**
 * Keeps the first item with each key.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string | number} keyOf
 */
function distinct(items, keyOf) {
  const seen = new Set();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/**
 * Lists items a page at a time.
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} render
 */
function section(title, items, render) {
  const pageSize = 40;
  /** @type {(start: number) => HTMLElement[]} */
  const page = (start) => {
    const shown = items.slice(start, start + pageSize).map(render);
    const left = items.length - start - shown.length;
    const more = button({ class: "link" }, () => {
      const next = page(start + pageSize);
      more.replaceWith(...next);
      (next[0].querySelector("button") ?? next[0]).focus();
    }, `Show ${counted(left, "other")}`);
    return left > 0 ? [...shown, more] : shown;
  };
  return items.length > 0 && html("section", {}, html("h3", {}, title, html("span", { class: "tally" }, String(items.length))), ...page(0));
}
