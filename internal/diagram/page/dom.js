// Builds elements. Text only ever becomes a text node, so nothing in a configuration is read as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, onClick: () => void, ...children: Child[]) => HTMLElement} */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces a panel's contents. The keyboard's focus returns to the control with the same id, or else
 * goes to the canvas.
 * @param {HTMLElement} panel
 * @param {Child[]} children
 */
export function refill(panel, children) {
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  panel.replaceChildren();
  fill(panel, {}, children);
  if (focused) (document.getElementById(focused.id) ?? byId("canvas")).focus();
}

/**
 * Sets what a message has in backticks as code.
 * @param {string} message
 */
export function prose(message) {
  return message.split("`").map((part, i) => (i % 2 ? html("code", {}, ...breakable(part)) : part));
}

/**
 * Lets a long address wrap at its dots.
 * @param {string} address
 */
export function breakable(address) {
  return address.length < 36 ? [address] : address.split(/(?=\.)/).flatMap((part) => [html("wbr"), part]).slice(1);
}

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
