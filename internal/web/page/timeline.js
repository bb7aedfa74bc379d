// The present state and its one history. Undo goes back a step, Back goes back a puzzle, and the address holds the present.

import { fragmentOf, readAddress } from "./address.js";
import { isEmpty } from "./board.js";
import { hiddenOptions } from "./options.js";
import { withChangedBoard } from "./state.js";

/** @import { Board } from "./board.js" */
/** @import { State } from "./state.js" */

const MOST_STEPS = 2000;

export let present = readAddress(location.hash);

/** The states that lie in each direction, the nearest last. @type {{ undo: State[], redo: State[] }} */
export let steps = { undo: [], redo: [] };

/** @type {unknown} */
let lastGesture;

/** The state that the address was last written from. @type {State | undefined} */
let written;

/** Has the page drawn again. */
export const refresh = () => void dispatchEvent(new Event("refresh"));

/**
 * Makes one step that undo can take back.
 * @param {(state: State, untyped?: State) => State} step
 * @param {unknown} [gesture] changes in a row that name the same one are undone together
 */
export function change(step, gesture = {}) {
  const { refusal, notes, untyped, ...state } = present;
  steps = { undo: gesture === lastGesture ? steps.undo : [...steps.undo.slice(1 - MOST_STEPS), present], redo: [] };
  [present, lastGesture] = [step(state, untyped), gesture];
  refresh();
}

/** @param {(board: Board) => Board} step @param {unknown} [gesture] */
export const changeBoard = (step, gesture) => change((state) => withChangedBoard(state, step(state.board)), gesture);

/** @param {"undo" | "redo"} direction */
export function travel(direction) {
  const next = steps[direction].pop();
  if (!next) return;
  steps[direction === "undo" ? "redo" : "undo"].push(present);
  [present, lastGesture] = [next, undefined];
  refresh();
}

/** @param {State} state */
const isWorthKeeping = ({ board }) => !isEmpty(board) || Object.keys(hiddenOptions(board.options)).length > 0;

/** Completes the present step, and puts it in the address. @param {State} state */
export function settle(state) {
  if ((present = state) === written) return;
  const keepsBefore = written && written.visit !== state.visit && isWorthKeeping(written);
  const fragment = fragmentOf(state);
  try {
    if (keepsBefore || fragment !== location.hash) history[keepsBefore ? "pushState" : "replaceState"](null, "", location.pathname + location.search + fragment);
  } catch {
    // When a held key changes the address too often, some browsers throw and others do nothing. The next draw tries again.
  }
  if (fragment === location.hash) written = state;
}

addEventListener("popstate", () => {
  written = undefined;
  change(() => readAddress(location.hash));
});
