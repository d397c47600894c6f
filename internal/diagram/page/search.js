import { breakable, byId, counted, html } from "./dom.js";
import { kinds } from "./model.js";

/**
 * @typedef {{address: string, kind: string, spellings: string[], closed: boolean, reveal: () => void}} Entry
 * A closed entry has no others inside it, so it also answers for what follows its address.
 */

const mostMatches = 50;

/** Matches `[0]`, `["a b"]` and `[*]`, also before the bracket is closed. */
const instanceKeys = /\[(?:"(?:\\.|[^"\\])*"?|[^\]"\s])*\]?/g;

/**
 * Returns the entries that hold a word. If none does, it may end in an attribute, as in `aws_vpc.main.id`.
 * @type {(entries: Entry[], word: string) => Entry[]}
 */
function entriesWith(entries, word) {
  let found = entries.filter(({ spellings }) => spellings.some((spelling) => spelling.includes(word)));
  const parts = word.split(".");
  for (let length = parts.length - 1; length > 1 && found.length === 0; length--) {
    const block = `.${parts.slice(0, length).join(".")}`;
    found = entries.filter(({ closed, spellings }) => closed && spellings.some((spelling) => `.${spelling}`.endsWith(block)));
  }
  return found;
}

/** The search box. It finds the addresses that hold every word typed. */
export class Search {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.input = /** @type {HTMLInputElement} */ (byId("query"));
    this.list = byId("results");
    /** @type {Entry[] | undefined} */
    this.entries = undefined;
    /** @type {Entry[]} */
    this.matches = [];
    this.current = 0;

    this.input.addEventListener("input", () => this.update());
    this.input.addEventListener("focus", () => this.update());
    this.input.addEventListener("blur", () => this.setOpen(false));
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    // The list must not take the focus, or it would close before the click.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @returns {Entry[]} */
  index() {
    const { app } = this;
    const { modules, nodes } = app.model.data;
    /** @type {(address: string, kind: string, closed: boolean, reveal: () => void) => Entry} */
    const entry = (address, kind, closed, reveal) => {
      // A caller spells an output without the word.
      const spellings = kind === "output" ? [address, address.replace(/\.output(?=\.[^.]+$)/, "")] : [address];
      return { address, kind, closed, reveal, spellings: spellings.map((spelling) => spelling.toLowerCase()) };
    };
    return [
      ...modules.map(({ installed }, i) => entry(app.model.modulePath(i), "module", !installed, () => app.revealModule(i))).slice(1),
      ...nodes.flatMap(({ kind }, i) => (app.model.isCall(i) ? [] : [entry(app.model.address(i), kind, true, () => app.revealNode(i))])),
    ];
  }

  update() {
    const words = this.input.value.toLowerCase().replace(instanceKeys, "").split(/\s+/).filter(Boolean);
    this.setOpen(words.length > 0);
    this.entries ??= this.index();
    const found = words.length > 0 ? words.reduce(entriesWith, this.entries) : [];
    // What is declared nearer to the root is more likely to be the user's own.
    this.matches = found.sort((a, b) => a.address.length - b.address.length).slice(0, mostMatches);
    const remark = found.length === 0 ? "Nothing matches" : found.length > mostMatches && `${counted(found.length - mostMatches, "other")}; add a word`;
    this.list.replaceChildren(...this.matches.map((entry, i) => this.option(entry, i)));
    if (remark) this.list.append(html("li", { class: "hint", role: "option", "aria-disabled": true }, remark));
    this.moveTo(0);
  }

  /**
   * @param {Entry} entry
   * @param {number} index
   */
  option(entry, index) {
    const item = html("li", { id: `match-${index}`, role: "option" },
      html("code", {}, ...breakable(entry.address)), html("span", { class: "tally" }, kinds[entry.kind].name));
    item.addEventListener("click", () => this.choose(entry));
    return item;
  }

  /** @param {number} index */
  moveTo(index) {
    this.current = (index + this.matches.length) % this.matches.length;
    this.matches.forEach((_, i) => this.list.children[i].setAttribute("aria-selected", String(i === this.current)));
    const option = this.list.children[this.current];
    option?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key === "ArrowDown") this.moveTo(this.current + 1);
    else if (event.key === "ArrowUp") this.moveTo(this.current - 1);
    else if (event.key === "Enter" && this.matches.length > 0) this.choose(this.matches[this.current]);
    else if (event.key === "Escape") byId("canvas").focus();
    else return;
    event.preventDefault();
  }

  /** @param {Entry} entry */
  choose(entry) {
    byId("canvas").focus();
    entry.reveal();
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.list.hidden = !open;
    this.input.setAttribute("aria-expanded", String(open));
  }
}
