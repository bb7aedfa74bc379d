// Keeps the server's answer to the latest question, so that a late one never paints over a newer board.

import { refresh } from "./timeline.js";

/** @import { Cause } from "./api.js" */

/** Most replies come sooner than this, and saying "checking" would only flicker. */
const MOMENT_MS = 150;

/**
 * @template T
 * @typedef {{ answer?: T, failure?: Cause, waiting?: "a moment" | "long" }} Outcome
 */

/** @template T */
export class Query {
  /** @type {string | undefined} */
  #question;
  /** @type {Outcome<T>} */
  #outcome = {};
  #controller = new AbortController();
  /** @type {number | undefined} */
  #impatience;

  /**
   * Returns what is known about a question, and asks it if it is new.
   * @param {string} question
   * @param {(signal: AbortSignal) => Promise<T>} ask
   */
  about(question, ask) {
    if (question === this.#question) return this.#outcome;
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    this.#question = question;
    // The wait runs on across questions, or fast typing would keep an old verdict up.
    if (!this.#outcome.waiting) {
      this.#outcome = { waiting: "a moment" };
      this.#impatience = setTimeout(() => this.#report({ waiting: "long" }), MOMENT_MS);
    }
    ask(signal).then((answer) => ({ answer }), (failure) => ({ failure })).then((outcome) => signal.aborted || this.#report(outcome));
    return this.#outcome;
  }

  /** @returns {Outcome<T>} */
  forget() {
    this.#controller.abort();
    clearTimeout(this.#impatience);
    this.#question = undefined;
    return (this.#outcome = {});
  }

  forgetFailure() {
    if (this.#outcome.failure) this.forget();
  }

  /** @param {Outcome<T>} outcome */
  #report(outcome) {
    clearTimeout(this.#impatience);
    this.#outcome = outcome;
    refresh();
  }
}
