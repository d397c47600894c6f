// Reduces the graph to what is in sight: a tree of boxes, and the links between them.

import { counted } from "./dom.js";
import { unstaged } from "./model.js";
import { boxSize, keepStart } from "./text.js";

/** @typedef {import("./model.js").Model} Model */

/**
 * @typedef {object} Sight
 * @property {Set<number>} unfolded The modules that show their contents.
 * @property {boolean} values Whether variables, locals and outputs have boxes.
 * @property {Set<number>} pinned Values that have a box in any case.
 * @property {boolean} staged Whether each stage is a frame, with its own copy of what it uses.
 * @property {boolean} ordered Whether the badges tell the steps of `order`, and not the findings.
 */

/** @type {(what: "node" | "module", index: number, stage: number) => string} */
export const boxKey = (what, index, stage) => `${what} ${index}${stage === unstaged ? "" : ` in ${stage}`}`;

export class Folding {
  /**
   * @param {Model} model
   * @param {Sight} sight
   */
  constructor(model, sight) {
    this.model = model;
    this.sight = sight;
    /** @type {Box} */
    this.root = { key: "", kind: "", title: "", caption: "", stage: unstaged, x: 0, y: 0, width: 0, height: 0, children: [] };
    /** @type {Map<string, Box>} */
    this.boxes = new Map();
    /** @type {Map<string, Link>} */
    this.links = new Map();
    /** @type {Map<string, Role | undefined>} The strongest part that each edge has in any finding. */
    this.roles = new Map();
    for (const { from, to, role } of model.data.findings.flatMap(({ edges }) => edges)) {
      this.roles.set(`${from} ${to}`, strongestRole([this.roles.get(`${from} ${to}`), role]));
    }

    this.stages = sight.staged ? model.data.stages.map((_, stage) => this.stageBox(stage)) : [];
    model.data.nodes.forEach((_, node) => this.stagesOf(node).forEach((stage) => this.follow(node, stage)));
    if (sight.ordered) this.markRuns();
    else this.markFindings();
  }

  /** Returns the providers that wait for nothing. Every resource has a link to one, which tells nothing about the order. */
  idleProviders() {
    const busy = new Set([...this.links.values()].flatMap(({ from, to, role }) => (role ? [from, to] : [from])));
    return new Set([...this.boxes.values()].filter((box) => box.kind === "provider" && !busy.has(box)));
  }

  /** @param {number} node */
  stagesOf(node) {
    return this.sight.staged ? this.model.data.nodes[node].stages : [unstaged];
  }

  /**
   * Links a node's box to those that it waits for, through any values that have no box.
   * @param {number} node
   * @param {number} stage
   */
  follow(node, stage) {
    const from = this.boxOf(node, stage);
    if (!from) return;
    const seen = new Set([node]);
    const queue = [{ node, stage, chain: /** @type {Edge[]} */ ([]) }];
    for (const step of queue) {
      for (const edge of this.model.leaving[step.node]) {
        const [there] = this.model.stagesAcross(edge, step.stage, true);
        const to = this.boxOf(edge.to, there);
        if (to === from || seen.has(edge.to)) continue;
        if (to) {
          this.link(from, to, [...step.chain, edge]);
        } else {
          seen.add(edge.to);
          queue.push({ node: edge.to, stage: there, chain: [...step.chain, edge] });
        }
      }
    }
  }

  /**
   * @param {Box} from
   * @param {Box} to
   * @param {Edge[]} chain
   */
  link(from, to, chain) {
    const key = `${from.key} to ${to.key}`;
    const link = this.links.get(key) ?? { from, to, chains: [] };
    this.links.set(key, link);
    link.chains.push(chain);
    const roles = chain.map((edge) => this.roles.get(`${edge.from} ${edge.to}`));
    if (roles.every(Boolean)) link.role = strongestRole([link.role, ...roles]);
  }

  /** Numbers each box with the first wave that names it, and adds a plus if a later one does too. */
  markRuns() {
    for (const { wave, root, targets } of this.model.data.order.runs) {
      for (const node of [root, ...targets.map((target) => target.node)].filter((index) => index >= 0)) {
        const box = this.boxOf(node, unstaged);
        const first = parseInt(box?.badge ?? String(wave));
        if (box) box.badge = first === wave ? String(wave) : `${first}+`;
      }
    }
  }

  markFindings() {
    for (const { nodes, edges } of this.model.data.findings) {
      for (const node of nodes) {
        const box = this.boxOf(node, this.stagesOf(node)[0]);
        if (box) box.badge = "!";
      }
      for (const edge of edges.filter(({ role }) => role === "missing")) {
        const [from, to] = [edge.from, edge.to].map((node) => this.boxOf(node, this.stagesOf(node)[0]));
        if (from && to && from !== to) this.link(from, to, [edge]);
      }
    }
  }

  /**
   * Returns the box that stands for a node: its own, or that of a module around it. A value may have none.
   * @param {number} node
   * @param {number} stage
   */
  boxOf(node, stage) {
    const { name, kind, module } = this.model.data.nodes[node];
    let frame = this.stages[stage] ?? this.root;
    for (const call of this.model.lineage[module]) {
      frame = this.boxes.get(boxKey("module", call, stage)) ?? this.moduleBox(call, stage, frame);
      if (!frame.children) return frame;
    }
    if (this.model.isCall(node)) return frame;
    if (this.model.isValue(node) && !this.sight.values && !this.sight.pinned.has(node)) return undefined;
    const key = boxKey("node", node, stage);
    return this.boxes.get(key) ?? this.add(frame, { key, kind, title: name, caption: "", node, stage });
  }

  /**
   * @param {number} module
   * @param {number} stage
   * @param {Box} frame
   */
  moduleBox(module, stage, frame) {
    const { name, installed } = this.model.data.modules[module];
    const key = boxKey("module", module, stage);
    if (installed && this.sight.unfolded.has(module)) {
      return this.add(frame, { key, kind: "module", title: name, caption: "", module, stage, children: [] });
    }
    const caption = installed ? counted(this.resourcesIn(module, stage), "resource") : "not installed";
    return this.add(frame, { key, kind: "module", title: name, caption, module, stage });
  }

  /**
   * @param {number} module
   * @param {number} stage
   */
  resourcesIn(module, stage) {
    const { data, lineage, resources } = this.model;
    if (stage === unstaged) return resources[module];
    return data.nodes.filter((node) => node.kind === "resource" && node.stages[0] === stage && lineage[node.module].includes(module)).length;
  }

  /** @param {number} stage */
  stageBox(stage) {
    return this.add(this.root, { key: `stage ${stage}`, kind: "stage", title: this.model.data.stages[stage].dir, caption: "", stage, children: [] });
  }

  /**
   * @param {Box} parent
   * @param {Omit<Box, keyof Rect>} fields
   */
  add(parent, fields) {
    const title = keepStart(fields.title, 60);
    /** @type {Box} */
    const box = { ...fields, title, parent, x: 0, y: 0, ...boxSize(title, fields.caption) };
    this.boxes.set(box.key, box);
    parent.children?.push(box);
    return box;
  }
}

/** @param {(Role | undefined)[]} roles */
export function strongestRole(roles) {
  return /** @type {Role[]} */ (["cut", "missing", "cause", "loop", "trace"]).find((role) => roles.includes(role));
}
