// A jigsaw's map as the page edits it: one label for each cell.

import { indexOf } from "./board.js";
import { unitAt, unitsOf } from "./rules.js";

/** @import { Conflict } from "./api.js" */
/** @import { Board } from "./board.js" */

/** A label, and how many cells it has too many or, below 0, too few. @typedef {{ label: string, excess: number }} Region */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXY"];

/** Any other map, such as lists of each region's cells, is for the server to read or refuse. @param {Board} board */
export function labelsOf({ size, options: { regions = "" } }) {
  const words = regions.match(/[^\s,;|/[\]()'"]+/g) ?? [];
  const labels = words.length === size ** 2 ? words : [...words.join("")];
  return labels.length === size ** 2 && new Set(labels).size <= 2 * size ? labels : undefined;
}

/** The server numbers the regions anew, and the page keeps the map's labels. @param {Board} board @param {Conflict} conflict */
export const unitName = (board, { unit, index, cells }) => `${unit} ${unit === "region" && labelsOf(board)?.[indexOf(board, cells[0])] || index}`;

/** Drawing starts from the boxes, so that every cell is always in a region. @param {Board} board */
export function canvasOf(board) {
  const { box } = unitsOf(board);
  return labelsOf(board) ?? board.digits.map((_, index) => LETTERS[unitAt(box, index) - 1]);
}

/** Those that were painted over are listed too. @param {Board} board @returns {Region[]} */
export function regionsOf(board) {
  const labels = canvasOf(board);
  const used = [...new Set(labels)];
  const unused = LETTERS.filter((letter) => !used.some((label) => label.toUpperCase() === letter));
  const all = [...used, ...unused].slice(0, Math.max(board.size, used.length));
  return all.sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((label) => ({ label, excess: labels.filter((each) => each === label).length - board.size }));
}

/** @param {Region} region */
export const excessText = ({ excess }) => `${Math.abs(excess)} too ${excess > 0 ? "many" : "few"}`;

/** @param {Board} board @param {number} index @param {string} label @returns {Board} */
export function painted(board, index, label) {
  const labels = canvasOf(board).with(index, label);
  const gap = labels.some((each) => each.length > 1) ? "," : "";
  const rows = board.symbols.map((_, row) => labels.slice(row * board.size, (row + 1) * board.size).join(gap));
  return { ...board, options: { ...board.options, regions: rows.join(" ") } };
}
