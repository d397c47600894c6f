import { html, prose } from "./dom.js";
import { narrowed } from "./text.js";

/**
 * Shows a place in a file, with its source line if the page has that.
 * @param {import("./model.js").Model} model
 * @param {number} index
 * @param {string} [label] A few words about the marked part.
 */
export function excerpt(model, index, label) {
  if (index < 0) return undefined;
  const { before, marked, after } = narrowed(model.data.quotes[index], 130);
  return html("span", { class: "excerpt" },
    html("span", { class: "place" }, model.place(index), label && html("em", {}, ...prose(label))),
    marked && html("code", {}, before, html("mark", {}, marked), after));
}
