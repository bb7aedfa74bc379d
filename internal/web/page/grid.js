// Draws a board and its marks.

import { hasLongSymbols, symbolOf } from "./board.js";
import { byId, element, update } from "./dom.js";
import { joined } from "./phrases.js";
import { labelsOf } from "./regions.js";
import { unitAt, unitsOf } from "./rules.js";

/** @import { Board } from "./board.js" */
/** @import { Marks } from "./marks.js" */

export const grid = byId("grid", HTMLElement);
const frame = byId("frame", HTMLElement);

/** The cells' fields, in reading order. @type {HTMLInputElement[]} */
export let inputs = [];

/** The field in which a keyboard is composing text. Setting its value would lose that. @type {EventTarget | null} */
let composing = null;
grid.addEventListener("compositionstart", (event) => (composing = event.target));
grid.addEventListener("compositionend", () => (composing = null));

// The grid is one stop for Tab, at the cell last visited.
grid.addEventListener("focusin", (event) => {
  for (const input of inputs) update(input, { tabIndex: input === event.target ? 0 : -1 });
});

/** Whether a phone's number pad has all the symbols, and a 0 for blanks. @param {Board} board */
const isNumeric = (board) => board.symbols.every((symbol) => /^[1-9]\d*$/.test(symbol));

/** Moves the focus, if the grid has it, to the first cell that differs. @param {Board} before @param {Board} after */
export function focusChange(before, after) {
  if (grid.contains(document.activeElement)) inputs[after.digits.findIndex((digit, index) => digit !== before.digits[index])]?.focus();
}

/** @param {Board} board @param {Marks} marks */
export function drawGrid(board, marks) {
  if (grid.dataset.box !== board.box) build(board);
  frame.classList.toggle("long-symbols", hasLongSymbols(board));
  const inputMode = isNumeric(board) ? "numeric" : "text";
  const { box, region, window: windows, diagonal } = unitsOf(board, marks.rules);
  const labels = labelsOf(board);
  const blocks = labels ?? board.digits.map((_, index) => unitAt([...box, ...region], index));
  inputs.forEach((input, index) => {
    const { styles, spoken, overlay, brief } = marks.cells[index];
    const [row, column] = [Math.floor(index / board.size), index % board.size];
    const role = board.givens && board.digits[index] ? (board.givens[index] ? "given" : "entry") : "";
    const inWindow = unitAt(windows, index);
    const diagonals = [1, 2].filter((n) => diagonal[n - 1]?.includes(index));
    const within = [(labels || region.length) && `region ${blocks[index]}`, inWindow && `window ${inWindow}`, ...diagonals.map((n) => `diagonal ${n}`)];
    update(input, {
      value: input === composing ? input.value : symbolOf(board, board.digits[index]),
      inputMode,
      ariaLabel: joined([`Row ${row + 1}`, `column ${column + 1}`, ...within, role, ...spoken], ", "),
      ariaInvalid: String(styles.includes("conflict")),
      // A field that is really read-only would close a phone's keyboard.
      ariaReadOnly: String(role === "given"),
    });
    const edges = [blocks[index] !== blocks[index - board.size] && "box-top", blocks[index] !== blocks[index - 1] && "box-left"];
    const className = joined(["cell", ...edges, inWindow && "window", ...diagonals.map((n) => `diagonal-${n}`), role, ...new Set(styles)], " ");
    update(/** @type {Element} */ (input.parentElement), { className });
    const cover = /** @type {HTMLElement} */ (input.nextElementSibling);
    update(cover, { textContent: overlay });
    if (brief) cover.dataset.brief = brief;
    else delete cover.dataset.brief;
  });
  byId("outlines", HTMLElement).replaceChildren(...marks.outlines.flatMap((unit) => outline(unit, board.size)));
}

/** One piece for each cell, open toward its neighbours. @param {number[]} unit @param {number} size */
const outline = (unit, size) => unit.map((index) => {
  const neighbours = { up: index - size, down: index + size, left: index % size ? index - 1 : -1, right: (index + 1) % size ? index + 1 : -1 };
  const open = Object.entries(neighbours).filter(([, other]) => unit.includes(other));
  const piece = element("div", { class: open.map(([side]) => `open-${side}`).join(" ") });
  piece.style.gridArea = `${Math.floor(index / size) + 1} / ${(index % size) + 1}`;
  return piece;
});

/** @param {Board} board */
function build(board) {
  const { size } = board;
  const hadFocus = grid.contains(document.activeElement);
  inputs = board.digits.map((_, index) =>
    element("input", { tabindex: index ? "-1" : "0", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" }));
  const cells = inputs.map((input) => element("div", { role: "gridcell" }, input, element("span", { "aria-hidden": "true" })));
  grid.replaceChildren(...board.symbols.map((_, row) => element("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size))));
  grid.dataset.box = board.box;
  grid.ariaLabel = `Sudoku board, ${size} by ${size}`;

  for (const id of ["column-numbers", "row-numbers"]) {
    byId(id, HTMLElement).replaceChildren(...board.symbols.map((_, i) => element("span", {}, `${i + 1}`)));
  }
  frame.style.setProperty("--size", `${size}`);
  if (hadFocus) inputs[0].focus();
}
