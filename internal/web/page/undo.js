// The keys and buttons for undo and redo. The browser's own undo knows only single fields.

import { byId, onClick, update } from "./dom.js";
import { focusChange } from "./grid.js";
import { present, steps, travel } from "./timeline.js";

const DIRECTIONS = /** @type {const} */ (["undo", "redo"]);

/** A disabled button would drop the focus. */
export function drawUndo() {
  for (const direction of DIRECTIONS) update(byId(direction, HTMLElement), { ariaDisabled: `${steps[direction].length === 0}` });
}

/** @param {"undo" | "redo"} direction */
function go(direction) {
  const before = present.board;
  travel(direction);
  focusChange(before, present.board);
}

for (const direction of DIRECTIONS) {
  onClick(direction, () => go(direction));
  // The cell keeps the focus, and a phone its keyboard.
  byId(direction, HTMLElement).addEventListener("mousedown", (event) => event.preventDefault());
}

/** @param {Event} event @param {"undo" | "redo" | undefined} direction */
function take(event, direction) {
  // An option's field undoes its own text. With none left, the browser would turn to another field.
  const field = document.querySelector(".options :is(input:not([type]), textarea):focus");
  if (!direction || event.target === field) return;
  event.preventDefault();
  if (!field) go(direction);
}
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // On a keyboard without Latin letters, the key's place counts.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter === "z") take(event, event.shiftKey ? "redo" : "undo");
  else if (letter === "y" && event.ctrlKey) take(event, "redo");
});
document.addEventListener("beforeinput", (event) => {
  take(event, /** @type {const} */ ({ historyUndo: "undo", historyRedo: "redo" })[event.inputType]);
});
