// Rules in the API's form, such as "diagonal,jigsaw:1112…", and where their units lie. Only the server judges by them.

import { digitsOf } from "./board.js";

/** @import { Conflict, Result } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Options } from "./options.js" */

/** @typedef {Conflict["unit"]} Unit */

/** For each kind of unit, in the order of the API, the cells of those that a board has. @typedef {Record<Unit, number[][]>} Units */

/** The server knows no rules of this name, and so leaves the board undecided. */
const UNCHECKABLE = "other";

/** @param {string} [rules] */
function partsOf(rules = "") {
  const [names, map = ""] = rules.split(":");
  return { names: names.split(",").filter(Boolean), map };
}

/** Rules in the API's form as a board's options. The first map counts. @param {(string | undefined)[]} written @returns {Options} */
export function rulesIn(...written) {
  const parts = written.map((rules) => partsOf(rules));
  const regions = parts.find(({ map }) => map)?.map;
  const names = new Set(parts.flatMap(({ names }) => names).filter((name) => !regions || name !== "jigsaw"));
  return { rules: [...names].sort().join(), ...(regions && { regions }) };
}

/** The options with which a record's board gets the same verdict alone. @param {Result} result */
export function rulesOfRecord({ verdict, reason, rules = "" }) {
  return verdict === "undecided" && reason && !rules.endsWith("jigsaw") ? { rules: UNCHECKABLE } : rulesIn(rules);
}

/** The changes that leave a board the rules that fit a new puzzle of some size, and words for what is lost. @param {Board} board @param {number} size */
export function fittingRules(board, size) {
  const { rules, regions = "" } = board.options;
  const { names } = partsOf(rules);
  const losesWindows = names.includes("windoku") && !Number.isInteger(Math.sqrt(size));
  const losesMap = regions !== "" && size !== board.size;
  const lost = [UNCHECKABLE, "jigsaw", losesWindows && "windoku"];
  return {
    changes: { rules: names.filter((name) => !lost.includes(name)).join(), regions: losesMap ? "" : regions },
    notes: [losesWindows ? "windows" : [], losesMap ? "regions" : []].flat().map((what) => `The ${what} do not fit ${size}×${size}. Undo brings them back.`),
  };
}

/** @param {Board} board @param {string} [rules] @returns {Units} */
export function unitsOf({ size, box }, rules) {
  const [boxRows, boxColumns] = box.split("x").map(Number);
  const { names, map } = partsOf(rules);
  const along = Array.from({ length: size }, (_, i) => i);
  const regions = digitsOf(map);
  const side = Math.sqrt(size);
  const windowStarts = along.slice(0, side - 1).map((i) => 1 + i * (side + 1));
  /** @param {number} top @param {number} left @param {number} width */
  const block = (top, left, width) => along.map((i) => (top + Math.floor(i / width)) * size + left + (i % width));

  return {
    row: along.map((i) => block(i, 0, size)),
    column: along.map((i) => block(0, i, 1)),
    box: map ? [] : along.map((i) => block(i - (i % boxRows), (i % boxRows) * boxColumns, boxColumns)),
    diagonal: names.includes("diagonal") ? [along.map((i) => i * (size + 1)), along.map((i) => (i + 1) * (size - 1))] : [],
    window: names.includes("windoku") ? windowStarts.flatMap((top) => windowStarts.map((left) => block(top, left, side))) : [],
    region: map ? along.map((i) => [...regions.keys()].filter((index) => regions[index] === i + 1)) : [],
  };
}

/** The number, from 1, of the first of some units that holds a cell, or else 0. @param {number[][]} units @param {number} index */
export const unitAt = (units, index) => units.findIndex((cells) => cells.includes(index)) + 1;
