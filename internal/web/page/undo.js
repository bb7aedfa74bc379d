// The keys and buttons for undo and redo. The browser's own undo knows only single fields.

import { byId, update } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */

const buttons = { undo: byId("undo", HTMLButtonElement), redo: byId("redo", HTMLButtonElement) };

/** A disabled button would drop the focus. @param {Timeline} timeline */
export function drawUndo({ canUndo, canRedo }) {
  update(buttons.undo, { ariaDisabled: `${!canUndo}` });
  update(buttons.redo, { ariaDisabled: `${!canRedo}` });
}

/** @param {(direction: "undo" | "redo") => void} travel */
export function listenForUndo(travel) {
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    buttons[direction].addEventListener("click", () => travel(direction));
    // The cell keeps the focus, and a phone its keyboard.
    buttons[direction].addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {Event} event @param {"undo" | "redo" | undefined} direction */
  function take(event, direction) {
    // An option's field undoes its own text. With none left, the browser would turn to another field.
    const field = document.querySelector(".options :is(input:not([type]), textarea):focus");
    if (!direction || event.target === field) return;
    event.preventDefault();
    if (!field) travel(direction);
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
}
