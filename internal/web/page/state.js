// The page's one state, and the ways in which it changes. A state is never altered, so undo can keep it.

import { boardFrom, isEmpty, textOf } from "./board.js";
import { OPTIONS, boardOptions, changedOptions, lastingOptions, readingOptions } from "./options.js";
import { fittingRules, rulesOfRecord } from "./rules.js";

/** @import { Result } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Options } from "./options.js" */

/**
 * A text or file, with all the options that it is checked with. Its id tells it from any other.
 * @typedef {{ id: number, visit: number, name: string, body: string | Blob, options: Options }} Source
 */

/** A record of a source, and the source as it was then. @typedef {{ result: Result, source: Source }} Origin */

/**
 * @typedef {object} State
 * @property {Board} board
 * @property {number} visit states with the same one share an entry in the browser's history
 * @property {boolean} [showsSolution]
 * @property {Source} [source] whose findings are listed
 * @property {boolean} [follows] whether the grid shows a record of the source, or waits for one
 * @property {Origin} [origin] where the board came from, until it is changed
 * @property {{ message: string, fragment?: string }} [refusal] why the last input was not even sent, and the address's part if it was that
 * @property {string[]} [notes] on the rules that a new, empty board has lost
 * @property {State} [untyped] the state before the typing in the text box began
 */

export const PASTED = "Pasted text";

let serial = 0;

/** @param {Board} board @returns {State} */
export const stateOf = (board) => ({ board, visit: ++serial });

/** The options that the controls show. @param {State} state @returns {Options} */
export const optionsOf = ({ board, source, follows }) => (source && follows ? source.options : { ...readingOptions(source?.options ?? {}), ...board.options });

/** An empty grid, with the rules that still fit. @param {State} state @param {{ box: string, symbols: string[] }} [shape] @returns {State} */
export function withEmptyBoard({ board: before }, { box, symbols } = before) {
  const board = boardFrom({ box, symbols });
  const { changes, notes } = fittingRules(before, board.size);
  return { ...stateOf({ ...board, options: changedOptions(before.options, changes) }), notes };
}

/** @param {State} state @param {Board} board @returns {State} */
export const withChangedBoard = (state, board) => ({ ...state, board, follows: false, origin: undefined, visit: state.follows ? ++serial : state.visit });

/** Options that were set on an empty page are meant for the input to come. @param {State} state */
const optionsForNext = (state) => (state.source || !isEmpty(state.board) ? lastingOptions(optionsOf(state)) : state.board.options);

/** The board stays as it is until there is a record to show. @param {State} state @param {string} name @param {string | Blob} body @param {Options} [options] */
export function withSource(state, name, body, options = optionsForNext(state)) {
  const visit = ++serial;
  return { ...state, source: { id: visit, visit, name, body, options }, visit, follows: true, showsSolution: false };
}

/** @param {State} state @returns {State} */
export const withoutSource = ({ board, visit }) => ({ board, visit });

/** What the text box holds. @param {Source | undefined} source */
export const textIn = (source) => (typeof source?.body === "string" ? source.body : "");

/**
 * Typing that is taken back changes nothing.
 * @param {State} state @param {string} text @param {boolean} isNew whether it replaces all that was there @param {State} [untyped] @returns {State}
 */
export function withText(state, text, isNew, untyped = state) {
  if (text === textIn(untyped.source) && !(text && isNew)) return untyped;
  if (!text) return { ...withoutSource(state), untyped };
  const edited = isNew ? undefined : state.source;
  const next = withSource(state, PASTED, text, edited?.options);
  return { ...next, source: { ...next.source, visit: edited?.visit ?? next.visit }, visit: state.visit, untyped };
}

/** An option on how to read the source brings the grid back to it. @param {State} state @param {Options} changes @returns {State} */
export function withOptions(state, changes) {
  const board = { ...state.board, options: boardOptions(changedOptions(state.board.options, changes)) };
  if (!state.source) return { ...state, board };
  const source = { ...state.source, options: changedOptions(state.source.options, changes) };
  return { ...state, board, source, follows: state.follows || Object.keys(changes).some((name) => !OPTIONS[name].onBoard) };
}

/** @param {State} state @param {Origin} origin @param {Result} [first] what the record is a duplicate of @returns {State} */
export function withRecord(state, origin, first) {
  const { result, source } = origin;
  const options = boardOptions({ ...source.options, ...(result.board && rulesOfRecord(result)) });
  const board = boardFrom(result.board ? { ...result, repeats: first?.board } : { box: state.board.box, symbols: state.board.symbols }, options);
  return { ...state, board, origin, visit: source.visit, follows: true, showsSolution: state.showsSolution && result.board === textOf(state.board.digits) };
}
