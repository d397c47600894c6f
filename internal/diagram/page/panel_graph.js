// The sidebars of the graph and of the stages, and the legend.

import { breakable, button, counted, html, prose, svg } from "./dom.js";
import { uncheckedList } from "./panel_findings.js";

/** @typedef {import("./app.js").App} App */

/** @param {App} app */
export function graphPanel(app) {
  const { nodes, modules, focus } = app.model.data;
  const totals = [counted(app.model.resources[0], "resource"), counted(modules.length - 1, "module"), counted(nodes.length, "node")];
  return [
    html("div", { class: "intro" }, html("h2", {}, ...(focus ? ["Around ", html("code", {}, ...breakable(focus))] : ["Who waits for whom"])), html("p", {}, totals.join(" · "))),
    sightControls(app),
    uncheckedList(app),
    modules.length > 1 && moduleTree(app, 0),
  ];
}

/** @param {App} app */
function sightControls(app) {
  const values = html("input", { id: "values", type: "checkbox", checked: app.values ? "" : undefined });
  values.addEventListener("change", () => app.toggleValues());
  return html("div", { class: "controls" },
    html("label", {}, values, "Variables, locals and outputs"),
    app.unfolded.size > 0 && button({ id: "fold-all", class: "link" }, () => app.foldAll(), "Fold all"));
}

/** @type {(app: App, parent: number) => HTMLElement} */
function moduleTree(app, parent) {
  const list = html("ul", { class: "tree" });
  app.model.data.modules.forEach((module, i) => {
    if (module.parent !== parent) return;
    const open = app.unfolded.has(i);
    const attributes = { id: `fold-${i}`, title: app.model.modulePath(i), "aria-expanded": module.installed ? open : undefined };
    list.append(html("li", {},
      button(attributes, () => app.toggleModule(i),
        html("span", { class: "twist", "aria-hidden": true }, module.installed && (open ? "−" : "+")),
        html("code", {}, module.name.replace("module.", "")),
        html("span", { class: "tally" }, module.installed ? counted(app.model.resources[i], "resource") : "not installed")),
      open && moduleTree(app, i)));
  });
  return list;
}

/** @param {App} app */
export function stagesPanel(app) {
  const { stages, stagesError, nodes } = app.model.data;
  /** @type {(title: string, text: string) => HTMLElement} */
  const intro = (title, text) => html("div", { class: "intro" }, html("h2", {}, title), html("p", {}, ...prose(text)));
  if (stagesError) return [intro("This root cannot be split", stagesError)];
  if (stages.length === 1) return [intro("One stage", "`firstapply split` finds nothing here that calls for a second root.")];
  return [
    intro(counted(stages.length, "stage"), "`firstapply split --out DIR` writes these roots, to be applied in this order."),
    sightControls(app),
    ...stages.map(({ dir, reasons }, i) => html("article", { class: "stage-card" },
      button({ id: `stage-card-${i}`, class: "summary" }, () => app.selectAnew(app.boxWith(`stage ${i}`), app.selection !== undefined),
        html("code", {}, dir),
        html("span", { class: "tally" }, counted(nodes.filter((node) => node.kind === "resource" && node.stages[0] === i).length, "resource"))),
      ...(i === 0 ? ["comes first"] : reasons).map((reason) => html("p", {}, ...prose(reason))))),
  ];
}

/**
 * Explains the kinds of line that a scene has.
 * @param {Scene} scene
 * @param {View} view
 */
export function legend({ wires, boxes }, view) {
  const meanings = { "": "waits for", loop: "waits for, in the loop", cut: "the edge to cut", missing: "should wait for", trace: "waits for, in the trace", cause: "the cause" };
  const lines = Object.entries(meanings).filter(([role]) => wires.some((wire) => (wire.role ?? "") === role));
  return [
    ...lines.map(([role, meaning]) => html("span", {},
      svg("svg", { class: `wire ${role}`, width: 34, height: 10, "aria-hidden": true },
        svg("path", { class: "line", d: "M1 5H27" }), svg("path", { class: "head", d: "M34 5l-8-4v8z" })),
      meaning)),
    boxes.some(({ badge }) => badge === "!") && html("span", {}, html("span", { class: "number alert" }, "!"), "in a finding"),
    view === "order" && boxes.some(({ badge }) => badge) && html("span", {}, html("span", { class: "number" }, "1"), "applied in that step"),
  ];
}
