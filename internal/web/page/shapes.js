// The menus for the board's size, box shape and symbols.

import { sizeOf, usualSymbols, withSymbols } from "./board.js";
import { byId, element, fill } from "./dom.js";
import { withEmptyBoard } from "./state.js";
import { change, changeBoard } from "./timeline.js";

/** @import { Board } from "./board.js" */

/** The usual box of each size. @type {Record<string, string>} */
const USUAL_BOXES = { 4: "2x2", 6: "2x3", 8: "2x4", 9: "3x3", 12: "3x4", 16: "4x4", 25: "5x5" };
const LARGEST_DIGIT = 9;
const LARGEST_SIZE = 25;

const [sizeMenu, boxMenu, symbolMenu] = ["size", "box", "symbols"].map((id) => byId(id, HTMLSelectElement));

/** @param {number} size */
const upTo = (size) => Array.from({ length: size }, (_, i) => i + 1);

/** Whether the server knows boards with such boxes by their count of cells. @param {string} box */
export const isUsualSize = (box) => sizeOf(box) in USUAL_BOXES;

/** @param {number} size */
const boxesFor = (size) => upTo(size - 1).slice(1).filter((rows) => size % rows === 0).map((rows) => `${rows}x${size / rows}`);

/** Numbers come first: under them a puzzle in letters is refused, while under letters "12" would fill two cells. @param {number} size */
function alphabetsFor(size) {
  const letters = upTo(size).map((n) => (n + LARGEST_DIGIT).toString(36).toUpperCase());
  const mixed = size > LARGEST_DIGIT ? [usualSymbols(size), ["0", ...usualSymbols(size - 1)]] : [];
  return [upTo(size), ...mixed, letters].map(String);
}

/** @param {string} symbols */
const rangeOf = (symbols) => symbols.replace(/,.*,/, "–");

/** Lists the symbols of a range as the menu writes it, such as "0–F". @param {string} text */
export function symbolsIn(text) {
  const range = text.toUpperCase().replace(/\s*[-–]\s*/, "–");
  const known = upTo(LARGEST_SIZE).flatMap((size) => [...alphabetsFor(size), ["0", ...upTo(size - 1)].join()]);
  return known.find((symbols) => rangeOf(symbols) === range) ?? text;
}

/** @param {string} box */
function boxLabel(box) {
  const [rows, columns] = box.split("x").map(Number);
  return `${rows}×${columns} ${rows === columns ? "" : rows < columns ? "wide " : "tall "}boxes`;
}

/** @param {HTMLSelectElement} menu @param {string[]} usual @param {string} value @param {(value: string) => string} label */
function offer(menu, usual, value, label) {
  const values = [...new Set([...usual, value])];
  fill(menu, values, (each) => element("option", { value: each }, label(each)));
  [menu.value, menu.hidden] = [value, values.length === 1];
}

/** @param {Board} board */
export function drawShape(board) {
  offer(sizeMenu, Object.keys(USUAL_BOXES), `${board.size}`, (size) => `${size}×${size}`);
  offer(boxMenu, boxesFor(board.size), board.box, boxLabel);
  offer(symbolMenu, alphabetsFor(board.size), board.symbols.join(), rangeOf);
}

sizeMenu.addEventListener("change", () => {
  const [symbols] = alphabetsFor(Number(sizeMenu.value));
  change((state) => withEmptyBoard(state, { box: USUAL_BOXES[sizeMenu.value], symbols: symbols.split(",") }));
});
boxMenu.addEventListener("change", () => changeBoard((board) => ({ ...board, box: boxMenu.value })));
symbolMenu.addEventListener("change", () => changeBoard((board) => withSymbols(board, symbolMenu.value.split(","))));
