/** Stands for the stage in a view that has none. */
export const unstaged = -1;

/** The page's data, with the look-ups that the views need. */
export class Model {
  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    /** The edges that leave each node, and those that reach it. */
    this.leaving = data.nodes.map(() => /** @type {Edge[]} */ ([]));
    this.reaching = data.nodes.map(() => /** @type {Edge[]} */ ([]));
    for (const edge of data.edges) {
      this.leaving[edge.from].push(edge);
      this.reaching[edge.to].push(edge);
    }
    /** The same for the edges that a module's frame tells. */
    this.leavingFrames = data.nodes.map(() => /** @type {Edge[]} */ ([]));
    this.reachingFrames = data.nodes.map(() => /** @type {Edge[]} */ ([]));
    for (const [from, to] of data.frameEdges ?? []) {
      const edge = { from, to, kind: data.nodes[from].kind === "module-end" ? "contains" : "in-module", quote: -1 };
      this.leavingFrames[from].push(edge);
      this.reachingFrames[to].push(edge);
    }
    /** For each module, the calls that lead to it from the root, itself last. */
    this.lineage = /** @type {number[][]} */ ([]);
    data.modules.forEach((module, i) => this.lineage.push(module.parent < 0 ? [] : [...this.lineage[module.parent], i]));
    /** How many resources each module has, with those of the modules that it calls. */
    this.resources = data.modules.map(() => 0);
    for (const node of data.nodes.filter(({ kind }) => kind === "resource")) {
      for (const module of [0, ...this.lineage[node.module]]) this.resources[module]++;
    }
  }

  /**
   * Returns every edge that leaves a node, or that reaches it.
   * @param {number} node
   * @param {boolean} forwards
   */
  allEdges(node, forwards) {
    return forwards ? [...this.leaving[node], ...this.leavingFrames[node]] : [...this.reaching[node], ...this.reachingFrames[node]];
  }

  /**
   * Returns the stages at the far end of an edge. A stage uses its own copy of a node, or else the latest before it.
   * @param {Edge} edge
   * @param {number} stage That of the near end.
   * @param {boolean} forwards
   */
  stagesAcross({ from, to }, stage, forwards) {
    if (stage === unstaged) return [unstaged];
    const { stages } = this.data.nodes[to];
    /** @param {number} reader */
    const source = (reader) => stages.findLast((other) => other <= reader) ?? stages[0];
    return forwards ? [source(stage)] : this.data.nodes[from].stages.filter((reader) => source(reader) === stage);
  }

  /**
   * Returns the nodes that a box holds.
   * @param {Box} box
   */
  nodesOf({ node, module, stage }) {
    if (module === undefined) return node === undefined ? [] : [node];
    /** @param {Declaration} other */
    const isInside = (other) => this.lineage[other.module].includes(module) && (stage === unstaged || other.stages.includes(stage));
    return this.data.nodes.flatMap((other, i) => (isInside(other) ? [i] : []));
  }

  /** @param {number} module */
  modulePath(module) {
    return this.lineage[module].map((i) => this.data.modules[i].name).join(".");
  }

  /**
   * Returns the path of the module whose text declares a node.
   * @param {number} node
   */
  home(node) {
    const { module } = this.data.nodes[node];
    return this.modulePath(this.isCall(node) ? this.data.modules[module].parent : module);
  }

  /** @param {number} node */
  address(node) {
    return [this.home(node), this.data.nodes[node].name].filter(Boolean).join(".");
  }

  /** @param {number} node */
  isCall(node) {
    return this.data.nodes[node].kind.startsWith("module-");
  }

  /** @param {number} node */
  isValue(node) {
    return ["variable", "local", "output"].includes(this.data.nodes[node].kind);
  }

  /** @param {number} quote */
  place(quote) {
    if (quote < 0) return "";
    const { file, line } = this.data.quotes[quote];
    return this.data.files[file] + (line ? `:${line}` : "");
  }
}

/** What each kind of box is called, and the sign that tells it apart without colour. */
export const kinds = /** @type {Record<string, {name: string, sign: string}>} */ ({
  resource: { name: "resource", sign: "R" },
  data: { name: "data source", sign: "D" },
  ephemeral: { name: "ephemeral resource", sign: "E" },
  provider: { name: "provider", sign: "P" },
  variable: { name: "variable", sign: "V" },
  local: { name: "local", sign: "L" },
  output: { name: "output", sign: "O" },
  check: { name: "check", sign: "C" },
  action: { name: "action", sign: "A" },
  module: { name: "module", sign: "M" },
  "module-start": { name: "start of a module", sign: "M" },
  "module-end": { name: "whole module", sign: "M" },
  stage: { name: "stage", sign: "S" },
  root: { name: "root", sign: "R" },
});

/** Explains the edges that have no source line. */
export const unwritten = /** @type {Record<string, string>} */ ({
  "in-module": "starts after its module",
  contains: "includes",
  "uses-provider": "uses the provider",
  "after-every-resource": "is read after every resource",
});
