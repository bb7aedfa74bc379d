// Paints a jigsaw's regions on the grid, by pointer, touch and keyboard.

import { byId, element, fill, update } from "./dom.js";
import { grid, inputs } from "./grid.js";
import { canvasOf, excessText, painted, regionsOf } from "./regions.js";
import { changeBoard, present } from "./timeline.js";

/** @import { Board } from "./board.js" */

/** In degrees. Regions in a row get hues that are far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;

const [toggle, painter, palette] = ["draw", "painter", "palette"].map((id) => byId(id, HTMLElement));

const brushes = () => [...palette.querySelectorAll("input")];
const brush = () => brushes().find(({ checked }) => checked)?.value ?? "";

/** An unfinished map stays in sight when the painter is closed. @param {Board} board */
export function drawPainter(board) {
  const regions = regionsOf(board);
  const labels = regions.map(({ label }) => label);
  const chosen = brush();
  fill(palette, labels, (label) => element("label", {}, element("input", { type: "radio", name: "brush", value: label }), label, element("small", {})));
  brushes()[Math.max(0, labels.indexOf(chosen))].checked = true;

  /** @param {HTMLElement} field @param {number} n */
  function tint({ parentElement: target }, n) {
    target?.style.setProperty("--hue", `${n * GOLDEN_ANGLE}`);
    target?.setAttribute("data-region", labels[n] + ["−", "", "+"][Math.sign(regions[n].excess) + 1]);
  }
  brushes().forEach((radio, n) => {
    tint(radio, n);
    update(/** @type {Element} */ (radio.nextElementSibling), { textContent: regions[n].excess ? excessText(regions[n]) : `${board.size} cells` });
  });
  canvasOf(board).forEach((label, index) => {
    tint(inputs[index], labels.indexOf(label));
    inputs[index].readOnly = !painter.hidden;
  });
  grid.classList.toggle("tinted", !painter.hidden || regions.some(({ excess }) => excess));
  grid.setAttribute("aria-describedby", painter.hidden ? "keys" : "painter-keys");
  update(toggle, { textContent: painter.hidden ? "Draw regions" : "Done drawing" });
}

/** The drag under way, and where it last was. @type {{ x: number, y: number } | undefined} */
let stroke;

/** @param {number} index @param {object} gesture */
function dab(index, gesture) {
  if (index >= 0 && canvasOf(present.board)[index] !== brush()) changeBoard((board) => painted(board, index, brush()), gesture);
}

/** A fast drag reports few points, so the line between them is walked. @param {PointerEvent} event */
function drag({ x, y, isPrimary }) {
  if (!stroke || !isPrimary) return;
  const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / (inputs[0].clientWidth / 2)) || 1;
  for (let step = 1; step <= steps; step++) {
    const cell = document.elementFromPoint(stroke.x + (x - stroke.x) * step / steps, stroke.y + (y - stroke.y) * step / steps)?.closest(".cell");
    dab(inputs.findIndex((input) => input.parentElement === cell), stroke);
  }
  Object.assign(stroke, { x, y });
}

toggle.addEventListener("click", () => {
  painter.hidden = !painter.hidden;
  drawPainter(present.board);
  inputs.find(({ tabIndex }) => tabIndex === 0)?.focus();
});
grid.addEventListener("pointerdown", (event) => {
  if (painter.hidden || event.button !== 0 || !event.isPrimary) return;
  stroke = { x: event.x, y: event.y };
  drag(event);
});
document.addEventListener("pointermove", drag);
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => (stroke = undefined));

grid.addEventListener("keydown", (event) => {
  const named = brushes().find(({ value }) => value.toLowerCase() === event.key.toLowerCase());
  if (painter.hidden || event.ctrlKey || event.metaKey || event.altKey || !(named || event.key === " ")) return;
  event.preventDefault();
  if (named) named.checked = true;
  const index = inputs.indexOf(/** @type {HTMLInputElement} */ (event.target));
  dab(index, {});
  if (named) inputs[index + 1]?.focus();
});
