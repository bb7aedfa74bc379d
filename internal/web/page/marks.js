// Results as marks on the grid.

import { completed } from "./api.js";
import { departures, digitsOf, indexOf, symbolOf } from "./board.js";
import { unitName } from "./regions.js";
import { unitsOf } from "./rules.js";

/** @import { Result } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { WayBack } from "./wayback.js" */

/**
 * @typedef {object} Mark
 * @property {string[]} styles classes of grid.css
 * @property {string[]} spoken the same, for a screen reader
 * @property {string} overlay drawn in place of the cell's own symbol
 * @property {string} brief drawn instead where an overlay of two symbols would be too small to read
 */

/** Each outline is the cells of a unit. The rules are those that the server judged by. @typedef {{ cells: Mark[], outlines: number[][], rules?: string }} Marks */

/** The cells in which two solutions differ, with the symbol of each. @param {Board} board @param {Result} result */
export function differencesIn(board, result) {
  const [first, second] = result.solutions.map(digitsOf);
  return departures(first, second).map((index) => ({ index, both: [first, second].map((digits) => symbolOf(board, digits[index])) }));
}

/** The givens that an answer changes. @param {Board} board @param {Result} result */
export const changesIn = (board, { changed, answer = "" }) => changed.map((name) => {
  const index = indexOf(board, name);
  const now = symbolOf(board, digitsOf(answer)[index]) || "_";
  return { index, now, text: `${symbolOf(board, board.digits[index])}→${now}` };
});

/** @param {Board} board @param {Result} [result] @param {WayBack} [wayBack] @returns {Marks} */
export function marksFor(board, result = completed({ verdict: "", rules: board.options.rules }), wayBack) {
  /** @type {Mark[]} */
  const cells = board.digits.map(() => ({ styles: [], spoken: [], overlay: "", brief: "" }));

  /** @param {number} index @param {string} style @param {string} spoken @param {string} [overlay] @param {string} [brief] */
  const mark = (index, style, spoken, overlay, brief = "") => {
    cells[index].styles.push(style);
    cells[index].spoken.push(spoken);
    if (overlay) Object.assign(cells[index], { overlay, brief });
  };
  /** @param {string[]} names */
  const indexes = (names) => names.map((name) => indexOf(board, name));

  digitsOf(result.solution ?? result.answer ?? "").forEach((digit, index) => {
    const symbol = symbolOf(board, digit);
    if (digit && !board.digits[index]) mark(index, "added", `${result.solution ? "solution" : "answer"} ${symbol}`, symbol);
  });

  if (wayBack?.cells.length) for (const index of wayBack.cells) mark(index, "blamed", "to take back");
  else for (const index of indexes(result.cells)) mark(index, "blamed", result.verdict === "off-style" ? "off-style" : "to blame");

  if (!result.solution) {
    for (const { index, now, text } of changesIn(board, result)) mark(index, "changed", `changed to ${now.replace(/^_$/, "a blank")}`, text, now);
    for (const index of indexes(result.blanks)) mark(index, "blank", "blank in the answer");
    for (const { index, both } of differencesIn(board, result)) mark(index, "differs", both.join(" or "), result.answer ? "" : both.join("/"), "?");
  }

  const units = unitsOf(board, result.rules);
  const outlines = [...result.conflicts, ...(result.solution ? [] : result.answer_conflicts)].map((conflict) => {
    for (const index of indexes(conflict.cells)) mark(index, "conflict", `conflict in ${unitName(board, conflict)}`);
    const unit = units[conflict.unit][conflict.index - 1] ?? [];
    for (const index of unit) cells[index].styles.push("unit");
    return unit;
  });
  return { cells, outlines, rules: result.rules };
}

/**
 * The marks for the moment before a reply. After a single edit the others stay, so that they do not flicker.
 * @param {Board} board
 * @param {Board} before
 * @param {Marks} marks those of the board before
 * @returns {Marks}
 */
export function marksMeanwhile(board, before, marks) {
  const none = marksFor(board);
  const edited = board.digits.flatMap((digit, index) => (digit === before.digits[index] ? [] : [index]));
  if (board.size !== before.size || edited.length > 1 || board.options.rules !== before.options.rules) return none;
  return { ...marks, cells: marks.cells.map((mark, index) => (edited.includes(index) ? none.cells[index] : mark)) };
}
