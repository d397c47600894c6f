// Finds the boxes that a box waits for and that wait for it, through whatever is not drawn.

/** @typedef {import("./model.js").Model} Model */

/** @type {Neighbours} */
export const noNeighbours = { awaited: [], waiting: [] };

/**
 * @param {Model} model
 * @param {Scene} scene
 * @param {Box} box
 * @returns {Neighbours}
 */
export function neighboursOf(model, scene, box) {
  /** @type {(link: Link) => number} */
  const rank = ({ from, to }) => (scene.boxes.includes(from) && scene.boxes.includes(to) ? Number(scene.idle.has(to)) : 2);
  /** @param {boolean} forwards */
  const linksOf = (forwards) => walkFrom(model, scene, box, forwards).sort((a, b) => rank(a) - rank(b));
  return { awaited: linksOf(true), waiting: linksOf(false) };
}

/**
 * Follows the edges from a box, or against them, as far as the next boxes.
 * @param {Model} model
 * @param {Scene} scene
 * @param {Box} box
 * @param {boolean} forwards
 * @returns {Link[]}
 */
function walkFrom(model, scene, box, forwards) {
  // What is in an open module waits for all that its start does, and holds up all that waits for its end.
  const gate = forwards ? "module-start" : "module-end";
  const queue = model.nodesOf(box).map((node) => ({ node, stage: box.stage, chain: /** @type {Edge[]} */ ([]) }));
  const seen = new Set(queue.map(({ node, stage }) => `${node} ${stage}`));
  /** @type {Map<Box, Link>} */
  const links = new Map();
  for (const step of queue) {
    for (const edge of model.allEdges(step.node, forwards)) {
      const node = forwards ? edge.to : edge.from;
      const chain = forwards ? [...step.chain, edge] : [edge, ...step.chain];
      for (const stage of model.stagesAcross(edge, step.stage, forwards)) {
        if (seen.has(`${node} ${stage}`)) continue;
        const other = scene.standIn(node, stage);
        if (!other || (other.children && model.data.nodes[node].kind === gate)) {
          seen.add(`${node} ${stage}`);
          queue.push({ node, stage, chain });
        } else {
          const link = links.get(other) ?? { from: forwards ? box : other, to: forwards ? other : box, chains: [] };
          links.set(other, link);
          link.chains.push(chain);
        }
      }
    }
  }
  return [...links.values()];
}

/**
 * Returns the links that have an arrow: not those to a provider that waits for nothing, nor to a frame around the box.
 * @param {Scene} scene
 * @param {Neighbours} neighbours
 */
export function arrowsOf(scene, { awaited, waiting }) {
  /** @type {(frame: Box, box: Box | undefined) => boolean} */
  const encloses = (frame, box) => box !== undefined && (box === frame || encloses(frame, box.parent));
  return [...awaited, ...waiting].filter(({ from, to }) => !scene.idle.has(to) && !encloses(to, from) && !encloses(from, to));
}
