// Works out what to take off a board that has no solution.

import { postBoards, solveBoard } from "./api.js";
import { departures, digitsOf, indexOf, withDigits, without } from "./board.js";
import { solvingOptions } from "./options.js";

/** @import { Result } from "./api.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} WayBack
 * @property {"any" | "all" | "several" | "givens" | "unknown"} take
 *   any one of the cells, or all of them; with no cells: more than one, or a given
 * @property {number[]} cells
 */

/** The cells to blame that are not locked. @param {Board} board @param {Result} result */
const suspects = (board, result) => result.cells.map((name) => indexOf(board, name)).filter((index) => !board.givens?.[index]);

/**
 * @param {Board} board
 * @param {Result} dead its result
 * @param {AbortSignal} signal
 * @returns {Promise<WayBack>}
 */
export async function findWayBack(board, dead, signal) {
  /** @param {string} solution @returns {WayBack} */
  const toward = (solution) => ({ take: "all", cells: departures(board.digits, digitsOf(solution)) });

  if (board.givens) {
    const { verdict, solution } = await solveBoard(withDigits(board, board.givens), signal);
    if (verdict === "ok" && solution) return toward(solution);
    if (verdict === "unsolvable") return { take: "givens", cells: [] };
  }

  // The cells to blame have no solution together, so a cell that helps alone is among them.
  const candidates = suspects(board, dead);
  if (candidates.length === 0) return { take: "givens", cells: [] };
  const trials = await postBoards("check", { ...solvingOptions(board.options), require: "solvable" }, candidates.map((index) => without(board, [index])), signal);
  const helpful = candidates.filter((_, i) => trials[i].verdict === "ok");
  if (helpful.length) return { take: "any", cells: helpful };
  if (!board.givens) return { take: trials.every(({ verdict }) => verdict === "unsolvable") ? "several" : "unknown", cells: [] };

  // The givens allow several solutions. This finds one that keeps the entries that are not to blame.
  for (let rest = board, blamed = candidates; blamed.length;) {
    rest = without(rest, blamed);
    const result = await solveBoard(rest, signal);
    if (result.solution) return toward(result.solution);
    blamed = suspects(rest, result);
  }
  return { take: "unknown", cells: [] };
}
