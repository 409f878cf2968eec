// What the player's moves cost.
import { element, folded, msg } from "./common.js";

/** @typedef {{summary: string, method: string, worst: number[], advice: Record<number, string | undefined>}} Review */

/**
 * Each move links to the position before it, where the player had the choice.
 * @param {Review} review
 * @param {(label: string, move: number) => HTMLElement} linkToMove
 */
export function reviewView({ summary, method, worst, advice }, linkToMove) {
  const item = (/** @type {number} */ move) => element("li", worst.includes(move) ? "costly" : "", linkToMove(advice[move] ?? "", move - 1));
  return [element("p", "", summary), element("ul", "advice", ...worst.map(item)), element("p", "soft", method),
    folded(msg("Every move"), () => [element("ul", "advice", ...Object.keys(advice).map(Number).map(item))])];
}
