// The one history of the page. Undo goes back a step, Back goes back a puzzle, and the address holds the present.

import { fragmentOf, readAddress } from "./address.js";
import { isEmpty } from "./board.js";
import { hiddenOptions } from "./options.js";

/** @import { State } from "./state.js" */

const MOST_STEPS = 2000;

/** @param {State} state */
const isWorthKeeping = ({ board }) => !isEmpty(board) || Object.keys(hiddenOptions(board.options)).length > 0;

export class Timeline {
  present = readAddress(location.hash);
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {unknown} */
  #gesture;
  /** The state that the address was last written from. @type {State | undefined} */
  #written;

  /** @param {() => void} moved called when the browser has gone to another address */
  constructor(moved) {
    addEventListener("popstate", () => {
      this.#written = undefined;
      this.advance(readAddress(location.hash));
      moved();
    });
  }

  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** @param {State} next @param {unknown} [gesture] changes in a row that name the same one are undone together */
  advance(next, gesture) {
    if (gesture === undefined || gesture !== this.#gesture) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.present];
    [this.present, this.#future, this.#gesture] = [next, [], gesture];
  }

  /** Completes the present step, and puts it in the address. @param {State} state */
  settle(state) {
    const before = this.#written;
    if ((this.present = state) === before) return;
    const keepsBefore = before && before.visit !== state.visit && isWorthKeeping(before);
    const fragment = fragmentOf(state);
    try {
      if (keepsBefore || fragment !== location.hash) history[keepsBefore ? "pushState" : "replaceState"](null, "", location.pathname + location.search + fragment);
    } catch {
      // When a held key changes the address too often, some browsers throw and others do nothing. The next draw tries again.
    }
    if (fragment === location.hash) this.#written = state;
  }

  undo() { this.#step(this.#past, this.#future); }
  redo() { this.#step(this.#future, this.#past); }

  /** @param {State[]} from @param {State[]} to */
  #step(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(this.present);
    [this.present, this.#gesture] = [next, undefined];
  }
}
