// The sidebar of the order: the runs that apply the root, or the roots.

import { breakable, button, counted, html, prose } from "./dom.js";
import { excerpt } from "./excerpt.js";
import { uncheckedList } from "./panel_findings.js";

/** @typedef {import("./app.js").App} App */

/** @param {App} app */
export function orderPanel(app) {
  const { runs, obstacles, doubts } = app.model.data.order;
  const isOfRoots = runs.some(({ root }) => root >= 0);
  const title = counted(runs.length, "step") + (isOfRoots ? ` in ${counted(runs.at(-1)?.wave ?? 0, "wave")}` : "");
  const hint = isOfRoots
    ? "The steps of a wave can run side by side. `firstapply order --recursive` prints the commands."
    : "`firstapply order` prints the commands.";
  return [
    html("div", { class: "intro" },
      html("h2", {}, obstacles.length > 0 ? "No sequence of steps works" : title),
      html("p", {}, ...prose(obstacles.length > 0 ? "`firstapply check` says what to change." : hint))),
    obstacles.length > 0 && html("article", { class: "run" }, ...reasonList(app, obstacles)),
    ...runs.map((run) => runCard(app, run)),
    doubts.length > 0 && html("article", { class: "run" }, html("h3", {}, "Not certain"), ...reasonList(app, doubts)),
    !isOfRoots && uncheckedList(app),
  ];
}

/** @type {(app: App, run: Run) => HTMLElement} */
function runCard(app, { wave, root, targets, replace, because }) {
  /** @type {(target: Target) => HTMLElement} */
  const address = ({ address: text, node }) => {
    const code = html("code", {}, ...breakable(text));
    return node < 0 ? code : button({ class: "link" }, () => app.revealNode(node), code);
  };
  return html("article", { class: "run" },
    html("h4", {}, html("span", { class: "number" }, String(wave)),
      html("span", {}, targets.length > 0 ? "Apply part of " : "Apply all of ", root < 0 ? "the root" : address({ address: app.model.address(root), node: root }))),
    html("ul", {}, ...targets.map((target) => html("li", {}, address(target))), ...replace.map((target) => html("li", {}, "replacing ", address(target)))),
    ...reasonList(app, because));
}

/** @type {(app: App, reasons: Reason[]) => HTMLElement[]} */
function reasonList({ model }, reasons) {
  return reasons.map(({ message, quote }) => html("p", {}, ...prose(message), excerpt(model, quote)));
}
