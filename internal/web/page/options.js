// The options. Each has one name: in the address, on its control and, but for the sizes of boards, in the API.

/** Those in force. @typedef {Record<string, string>} Options */

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {RegExp} [onBoard] its values, if the verdict on a lone board depends on it.
 *   The board and the address hold such an option. The others only say how to read a text or file.
 * @property {boolean} [solves] whether a board's solutions depend on it
 * @property {string} [lasts] the value that is in plain sight, and so may outlast the input that it was set for. The others imply it.
 * @property {boolean} [isSwitch] whether its only value is "true"
 */

/** The server refuses a wrong value. Dropping it would pass a board that was never held to it. */
const ANY = /./;

/** @type {Record<string, Option>} */
export const OPTIONS = {
  require: { label: "Require", onBoard: /^(unique|minimal)$/, lasts: "unique" },
  budget: { label: "Search steps", onBoard: /^[1-9]\d{0,14}$/, solves: true },
  rules: { label: "Rules", onBoard: ANY, solves: true },
  regions: { label: "Regions", onBoard: ANY, solves: true },
  clues: { label: "Clues", onBoard: ANY },
  symmetry: { label: "Symmetry", onBoard: ANY },
  match: { label: "Duplicates", onBoard: ANY },
  strict: { label: "Strict", isSwitch: true },
  box: { label: "Box shape" },
  symbols: { label: "Symbols" },
  one_size: { label: "One size", isSwitch: true },
  puzzle_field: { label: "Puzzle" },
  answer_field: { label: "Answer" },
  id_field: { label: "Id" },
  exclude: { label: "Leave out" },
  shifted_tokens: { label: "HRM or TRM tokens", isSwitch: true },
};

/** In the table's order, so that equal options are written alike. @param {Options} options @param {(option: Option, value: string) => unknown} keep @returns {Options} */
const only = (options, keep) =>
  Object.fromEntries(Object.entries(OPTIONS).flatMap(([name, option]) => (options[name] && keep(option, options[name]) ? [[name, options[name]]] : [])));

/** @param {Options} options */
export const boardOptions = (options) => only(options, ({ onBoard }, value) => onBoard?.test(value));

/** @param {Options} options */
export const readingOptions = (options) => only(options, ({ onBoard }) => !onBoard);

/** @param {Options} options */
export const solvingOptions = (options) => only(options, ({ solves }) => solves);

/** The change that takes an option out, as far as it is out of sight. @param {string} name @returns {Options} */
export const removalOf = (name) => ({ [name]: OPTIONS[name].lasts ?? "" });

/** @param {Options} options */
export const lastingOptions = (options) => changedOptions({}, Object.assign({}, ...Object.keys(options).map(removalOf)));

/** @param {Options} options @param {Options} changes in which an empty value removes one */
export const changedOptions = (options, changes) => only({ ...options, ...changes }, () => true);

/** The options that a result has to name, since they are out of sight. @param {Options} options */
export const hiddenOptions = (options) => only(options, ({ lasts }, value) => value !== lasts);
