// Turns the server's advice, which names the command's flags, into buttons.

import { sizeOf } from "./board.js";
import { focusControl, optionText } from "./controls.js";
import { SAMPLE } from "./examples.js";
import { retry } from "./inquiry.js";
import { chooseFile } from "./intake.js";
import { OPTIONS, hiddenOptions, removalOf } from "./options.js";
import { optionsOf, withOptions, withSource } from "./state.js";
import { change } from "./timeline.js";

/** @import { Cause } from "./api.js" */
/** @import { Action } from "./dom.js" */
/** @import { Options } from "./options.js" */

/** @typedef {{ text: string, actions: Action[], sample?: string }} Advice */

const DEFAULT_BUDGET = 50_000_000;
const BRIEF_BUDGET = 100_000;
const FLAG = /(?<=\s)--([a-z-]+)(?: (\d+x\d+|none|classic)\b)?/g;
const BAD_VALUE = /^invalid value (".*") for parameter (\w+):/;

/** @param {string} label @param {Options} options @returns {Action} */
export const setting = (label, options) => ({ label, subject: options, press: () => change((state) => withOptions(state, keepingOtherBoxes(options, optionsOf(state)))) });

/** @param {Options} options */
export const searchLonger = ({ budget }) => setting("Search longer", { budget: `${10 * Number(budget ?? DEFAULT_BUDGET)}` });

/** @param {Options} options @returns {Action[]} */
export function removals(options) {
  return Object.entries(hiddenOptions(options)).map(([name, value]) => setting(`Remove “${optionText(name, value)}”`, removalOf(name)));
}

/** A shape for one size keeps those in force for the others. @param {Options} changes @param {Options} options @returns {Options} */
function keepingOtherBoxes(changes, options) {
  const others = options.box?.split(/\s*,\s*/).filter((box) => sizeOf(box) !== sizeOf(changes.box ?? "")) ?? [];
  return changes.box ? { box: [...others, changes.box].join(", ") } : changes;
}

/** @param {string} name @param {string | undefined} value @param {string} message @returns {Action[]} */
function actionsFor(name, value, message) {
  const { label, isSwitch } = OPTIONS[name];
  if (value || isSwitch) return [setting(`Use “${optionText(name, value ?? "")}”`, { [name]: value ?? "true" })];
  const choices = name === "symbols" && /\b0 is a blank\b/.test(message)
    ? ["0–F", "1–G"].map((symbols) => setting(`Read as ${symbols}`, { symbols }))
    : [];
  return [...choices, { label: `Set “${label}”…`, press: () => focusControl(name) }];
}

/** @param {string} message @returns {Advice} */
export function adviceIn(message) {
  /** @type {Action[]} */
  const actions = [];
  const text = message.replace(BAD_VALUE, (_, value, name) => `“${OPTIONS[name.replace(/^size_(box|symbols).*/, "$1")]?.label ?? name}” cannot be ${value}:`).replace(FLAG, (flag, dashed, written) => {
    const value = written?.replace("x", "×");
    const name = dashed.replaceAll("-", "_");
    if (!Object.hasOwn(OPTIONS, name)) return `the command's ${flag}`;
    actions.push(...actionsFor(name, value, message));
    return `“${value ? optionText(name, value) : OPTIONS[name].label}”`;
  });
  return { text, actions };
}

/** @param {Options} options */
const shorterSearches = ({ budget }) =>
  [...(budget === `${BRIEF_BUDGET}` ? [] : [setting("Search only briefly", { budget: `${BRIEF_BUDGET}` })]), setting("Do not search", { require: "" })];

const TRY_AGAIN = { label: "Try again", press: retry };

/** By the code of the error. @type {Record<string, Action | undefined>} */
const REMEDIES = {
  "no-board": { label: "Try this board", press: () => change((state) => withSource(state, "Example", SAMPLE)) },
  "lost-file": { label: "Open a file…", press: chooseFile },
  "no-answer": TRY_AGAIN,
  "slow-body": TRY_AGAIN,
  busy: TRY_AGAIN,
};

/** @param {Cause} cause @param {Options} options those in force @param {string} [file] the one concerned @returns {Advice} */
export function adviceOn({ code = "", message }, options, file = "") {
  const { text, actions } = adviceIn(message.includes(file) || code === "bad-parameter" ? message : `${file}: ${message}`);
  if (code === "time-limit") return { text: text.replace(/; send fewer.*/, ""), actions: options.require ? shorterSearches(options) : [] };
  // Each disguised duplicate takes room in the reply.
  if (message.startsWith("the reply") && !options.match) return { text, actions: [setting("Find only exact duplicates", { match: "exact" })] };
  return { text, actions: actions.concat(REMEDIES[code] ?? []), sample: code === "no-board" ? SAMPLE : undefined };
}
