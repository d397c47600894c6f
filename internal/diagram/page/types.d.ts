// What html_data.go writes. A number that names something is an index, and -1 names nothing.

interface PageData {
  title: string;
  engine: string;
  focus: string;
  outOfFocus: number;
  ignored: number;
  /** The root comes first, and every module before those that it calls. */
  modules: Module[];
  nodes: Declaration[];
  edges: Edge[];
  /** From and to of the edges that tie a node to the start and the end of its module. */
  frameEdges?: [number, number][];
  findings: Finding[];
  unchecked: { reason: string; help: string; quote: number }[];
  stages: { name: string; dir: string; reasons: string[] }[];
  stagesError: string;
  order: { runs: Run[]; obstacles: Reason[]; doubts: Reason[] };
  files: string[];
  quotes: Quote[];
}

interface Module { name: string; parent: number; installed: boolean; quote: number }
interface Declaration { name: string; kind: string; module: number; quote: number; stages: number[]; why?: string }
interface Edge { from: number; to: number; kind: string; quote: number; role?: Role }
interface Quote { file: number; line: number; before?: string; marked?: string; after?: string }
interface Step { message: string; quote: number; node: number; edge: number }
interface Reason { message: string; quote: number }
interface Target { address: string; node: number }

/** A step of `order`. Without targets it applies the whole root, which has a node only on a page of many. */
interface Run { wave: number; root: number; targets: Target[]; replace: Target[]; because: Reason[] }

type Role = "loop" | "cut" | "missing" | "trace" | "cause";

interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  label: string;
  help: string;
  quote: number;
  steps: Step[];
  nodes: number[];
  edges: Edge[];
}

// What is drawn.

interface Point { x: number; y: number }
interface Size { width: number; height: number }
interface Rect extends Point, Size {}

/** A declaration, a module or a stage. */
interface Box extends Rect {
  /** Stays the same from one scene to the next. */
  key: string;
  kind: string;
  title: string;
  caption: string;
  node?: number;
  module?: number;
  /** -1 in a view without stages. */
  stage: number;
  /** Set on a frame: a stage, or a module that is unfolded. */
  children?: Box[];
  parent?: Box;
  /** A step's number, or the sign of a finding. */
  badge?: string;
}

/** Says that one box waits for another. Each chain is one way in which it does. */
interface Link { from: Box; to: Box; chains: Edge[][]; role?: Role }

/** The links from a box, and those to it. */
interface Neighbours { awaited: Link[]; waiting: Link[] }

/** A link with its course, which ends at the box that is waited for. */
interface Wire extends Link { points: Point[]; vertical: boolean; cornered?: boolean; label?: WireLabel }

interface WireLabel extends Point, Size {
  side: "left" | "right";
  badge: string;
  /** What to do or to notice here, if anything. */
  verdict: string;
  place: string;
  code?: Quote;
}

interface Scene {
  bounds: Rect;
  /** Frames come before what they hold. */
  boxes: Box[];
  wires: Wire[];
  /** The providers that wait for nothing, to which no wire leads. */
  idle: Set<Box>;
  /** Returns the box that stands for a node, or nothing for a value that is hidden. */
  standIn(node: number, stage: number): Box | undefined;
}

type View = "findings" | "graph" | "stages" | "order";
