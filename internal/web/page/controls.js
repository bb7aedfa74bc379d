// The controls of the options: every field whose name is that of an option.

import { update } from "./dom.js";
import { OPTIONS, removalOf } from "./options.js";
import { withOptions } from "./state.js";
import { change } from "./timeline.js";

/** @import { Options } from "./options.js" */

const controls = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("main [name]"))].filter(({ name }) => name in OPTIONS);

const LONGEST_SHOWN = 24;

/** An option as its control shows it. @param {string} name @param {string} value */
export function optionText(name, value) {
  const { label, isSwitch } = OPTIONS[name];
  const menu = controls.find((control) => control.name === name);
  const shown = [...menu?.querySelectorAll("option") ?? []].find((option) => option.value === value)?.text ?? value;
  return isSwitch || shown.length > LONGEST_SHOWN ? label : `${label}: ${shown}`;
}

/** @type {Options} */
let drawn = {};

/** @param {Options} options */
export function drawControls(options) {
  for (const control of controls) {
    const { name, value } = control;
    if (control.type === "checkbox") control.checked = value === OPTIONS[name].lasts ? name in options : options[name] === value;
    // A reply must not wipe a value that is still being typed.
    else if (control !== document.activeElement || options[name] !== drawn[name]) update(control, { value: options[name] ?? "" });
  }
  drawn = options;
}

/** @param {string} name */
export function focusControl(name) {
  const control = controls.find((each) => each.name === name);
  control?.closest("details")?.toggleAttribute("open", true);
  control?.focus();
}

/** What a control that was just changed asks for. @param {HTMLInputElement} control @returns {Options} */
function changeBy({ type, checked, name, value }) {
  if (type !== "checkbox" || checked) return { [name]: value.trim() };
  return value === OPTIONS[name].lasts ? { [name]: "" } : removalOf(name);
}

for (const control of controls) control.addEventListener("change", () => change((state) => withOptions(state, changeBy(control))));
