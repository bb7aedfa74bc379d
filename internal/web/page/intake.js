// The ways in which text and files come in: the box, a paste, a drop, the chooser.

import { SMALLEST_SIZE } from "./board.js";
import { byId, onClick, update } from "./dom.js";
import { listed } from "./phrases.js";
import { PASTED, textIn, withSource, withText, withoutSource } from "./state.js";
import { change } from "./timeline.js";

/** @import { Source } from "./state.js" */

const textBox = byId("text", HTMLTextAreaElement);
const chooser = byId("chooser", HTMLInputElement);

export const chooseFile = () => chooser.click();

/** @type {Source | undefined} */
let drawn;

/** @param {Source | undefined} source */
export function drawText(source) {
  if (source !== drawn) update(textBox, { value: textIn(source) });
  drawn = source;
  byId("reading-fold", HTMLElement).hidden = !source;
}

/** Whether a text is too short for a board, and so is meant for the place where it is put. @param {string} text */
const isFragment = (text) => text !== "" && text.trim().length < SMALLEST_SIZE ** 2;

/** @param {DataTransfer | HTMLInputElement} carrier */
function take(carrier) {
  const files = carrier.files ?? [];
  const text = carrier instanceof DataTransfer ? carrier.getData("text/plain") : "";
  // Cells copied from a spreadsheet come with a picture of themselves.
  if (files.length === 0 || (text && files[0].type.startsWith("image/"))) {
    if (text) change((state) => withSource(state, PASTED, text));
  } else if (files.length > 1) {
    const message = `${listed([...files].map(({ name }) => name), 3)}: drop one file at a time, or put them in a zip archive.`;
    change((state) => ({ ...withoutSource(state), refusal: { message } }));
  } else {
    change((state) => withSource(state, files[0].name, files[0]));
  }
}

onClick("choose", chooseFile);
chooser.addEventListener("change", () => {
  take(chooser);
  chooser.value = ""; // so that the same file can be chosen again
});

const selected = () => textBox.selectionEnd - textBox.selectionStart;
let [replacesAll, openedLine] = [false, false];
textBox.addEventListener("beforeinput", () => (replacesAll = selected() === textBox.value.length));
textBox.addEventListener("blur", () => (openedLine = false));
textBox.addEventListener("input", (event) => {
  const { inputType } = /** @type {InputEvent} */ (event);
  openedLine = inputType === "insertLineBreak";
  change((state, untyped) => withText(state, textBox.value, replacesAll, untyped), replacesAll ? undefined : `${inputType} in ${textBox.value.split("\n").length} lines`);
});

document.addEventListener("paste", (event) => {
  const { clipboardData } = event;
  const target = /** @type {Element} */ (event.target);
  if (!clipboardData || target.closest(".options")) return;
  const text = clipboardData.getData("text/plain");
  if (isFragment(text) && target.matches("#grid input, #text")) return;
  // A paste joins the text in the box only where room was made for it.
  if (text && target === textBox && (openedLine || selected() > 0)) return;
  event.preventDefault();
  take(clipboardData);
});

// What is dragged within the page, such as a digit or a word, is no new input.
let fromWithin = false;
document.addEventListener("dragstart", (event) => (fromWithin = !event.defaultPrevented));
document.addEventListener("dragend", () => (fromWithin = false));
document.addEventListener("dragover", (event) => {
  if (fromWithin) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dragging");
});
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (fromWithin && event.target === textBox) return;
  event.preventDefault();
  if (!fromWithin && event.dataTransfer) take(event.dataTransfer);
});
