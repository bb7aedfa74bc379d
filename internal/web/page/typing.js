// Turns events in the grid into moves and edits. It takes symbols from input
// events, because the keyboards of phones name no keys.

import { hasLongSymbols, symbolOf } from "./board.js";
import { byId, update } from "./dom.js";
import { grid, inputs } from "./grid.js";
import { present } from "./timeline.js";
import { Typist } from "./typist.js";

/** @import { Board } from "./board.js" */

const hint = byId("keys", HTMLElement);
const touch = matchMedia("(pointer: coarse)");

/** It stays while typing goes on, since the cells after it may be one off. @type {string | undefined} */
let refusal;

/** It names only keys that the keyboard in use has. @param {Board} board */
function usualHint(board) {
  const isLong = hasLongSymbols(board);
  if (!touch.matches) return `Arrow keys move. ${isLong ? "Space ends a number, and a dot" : "Space"} leaves a blank.`;
  const starts = new Set(board.symbols.filter((symbol) => symbol.length > 1).map(([first]) => first));
  const onward = isLong ? ` After a lone ${[...starts].join(" or ")}, tap the next cell.` : "";
  return `Tap a cell and type. ${board.symbols.includes("0") ? "A dot" : "0"} leaves a blank.${onward}`;
}

export const drawHint = () => update(hint, { textContent: refusal ?? usualHint(present.board), className: refusal ? "refused" : "" });

/** @param {KeyboardEvent} event @param {number} index @param {number} size @returns {number | undefined} */
function destination({ key, ctrlKey }, index, size) {
  const column = index % size;
  return {
    ArrowLeft: column > 0 ? index - 1 : index,
    ArrowRight: column < size - 1 ? index + 1 : index,
    ArrowUp: index - size,
    ArrowDown: index + size,
    Home: ctrlKey ? 0 : index - column,
    End: ctrlKey ? size * size - 1 : index - column + size - 1,
  }[key];
}

/** The run of typing, and the board as it left it. @type {{ typist: Typist, board: Board } | undefined} */
let run;
let steering = false;

/** @param {Event} event */
const indexAt = (event) => inputs.indexOf(/** @type {HTMLInputElement} */ (event.target));

function endRun() {
  if (steering) return;
  [run, refusal] = [undefined, undefined];
  drawHint();
}

/** @param {Event} event @param {(typist: Typist) => string | undefined} act */
function edit(event, act) {
  const index = indexAt(event);
  if (inputs[index].readOnly) return;
  inputs[index].value = symbolOf(present.board, present.board.digits[index]);
  const typist = run?.board === present.board ? run.typist : new Typist(index);
  typist.beginEdit();
  refusal = act(typist);
  run = { typist, board: present.board };
  steering = true;
  if (document.activeElement === event.target) (inputs[typist.cursor] ?? inputs.at(-1)).focus();
  steering = false;
  drawHint();
}

/** Of a longer text, nothing after a refusal is taken. @param {Event} event @param {string} text */
const type = (event, text) => edit(event, (typist) => {
  for (const character of text.normalize("NFKC")) {
    const refused = typist.type(character);
    if (refused) return refused;
  }
  return refusal;
});

/** @param {InputEvent} event */
function take(event) {
  const { isComposing, inputType, data, dataTransfer } = event;
  if (isComposing || /Composition|^history/.test(inputType) || (event.type === "beforeinput" && !event.cancelable)) return;
  event.preventDefault();
  if (inputType.startsWith("delete")) edit(event, (typist) => typist.erase(inputType.endsWith("Backward")));
  else type(event, data ?? dataTransfer?.getData("text/plain") ?? "");
}

// An input event follows only where its beforeinput was missing or could not be cancelled.
grid.addEventListener("beforeinput", take);
grid.addEventListener("input", (event) => take(/** @type {InputEvent} */ (event)));
grid.addEventListener("compositionend", (event) => type(event, event.data));

grid.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.isComposing) return;
  const to = destination(event, indexAt(event), present.board.size);
  if (to !== undefined) {
    endRun();
    inputs[to]?.focus();
  } else if (event.key === "Delete" || event.key === "Backspace") {
    edit(event, (typist) => typist.erase(event.key === "Backspace"));
  } else {
    return;
  }
  event.preventDefault();
});

for (const name of ["pointerdown", "focusin", "focusout"]) grid.addEventListener(name, endRun);
grid.addEventListener("dragstart", (event) => event.preventDefault());
touch.addEventListener("change", drawHint);
