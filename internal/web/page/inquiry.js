// What the server is asked about a state, and what it has answered so far.

import { checkBoard, fails, postSource, recordAt, solveBoard } from "./api.js";
import { isEmpty } from "./board.js";
import { solvingOptions } from "./options.js";
import { Query } from "./query.js";
import { withRecord } from "./state.js";
import { change, refresh } from "./timeline.js";
import { findWayBack } from "./wayback.js";

/** @import { Place, Reply, Result } from "./api.js" */
/** @import { Options } from "./options.js" */
/** @import { Outcome } from "./query.js" */
/** @import { State } from "./state.js" */
/** @import { WayBack } from "./wayback.js" */

/**
 * @typedef {object} Judgement All that is known about a board.
 * @property {Result} result
 * @property {boolean} searched whether the server was asked for a unique solution
 * @property {Result} [record] where the board stands in the source
 * @property {boolean} [inPart] whether a part of the source was not checked
 * @property {WayBack} [wayBack]
 */

/** Two solutions all over a grid that was just cleared, or a count of its clues, would only be in the way. @param {State} state @returns {Options} */
function optionsForBoard({ board, showsSolution }) {
  if (showsSolution) return { require: "unique", ...board.options };
  return isEmpty(board) && !board.answer && !board.repeats ? solvingOptions(board.options) : board.options;
}

/** @type {{ source: Query<Reply>, board: Query<Result>, wayBack: Query<WayBack> }} */
const queries = { source: new Query(), board: new Query(), wayBack: new Query() };

export function retry() {
  for (const query of Object.values(queries)) query.forgetFailure();
  refresh();
}

/** @param {State} state */
export function aboutSource({ source }) {
  return source ? queries.source.about(JSON.stringify([source.id, source.options]), (signal) => postSource(source, signal)) : queries.source.forget();
}

/** @param {State} state @param {Place} place that of one of the source's records */
function showing(state, place) {
  const reply = aboutSource(state).answer;
  const result = recordAt(reply, place);
  return result && state.source ? withRecord(state, { result, source: state.source }, recordAt(reply, result.first)) : state;
}

/** @param {Place} place @param {unknown} [gesture] */
export const showRecord = (place, gesture) => change((state) => showing(state, place), gesture);

/**
 * Puts the first finding on a grid that waits for one. When the same source
 * is checked again, it stays with its record if that is still listed.
 * @param {State} state
 */
export function settled(state) {
  const { origin, source, follows } = state;
  const reply = aboutSource(state).answer;
  if (!follows || !reply) return state;
  const same = origin?.source.id === source?.id ? recordAt(reply, origin?.result) : undefined;
  if (same && same === origin?.result) return state;
  const stays = same && (fails(same) || state.showsSolution || origin?.source === source);
  return showing(state, stays ? same : (reply.boards.find(fails) ?? same ?? reply.boards[0]));
}

/** @param {State} state a settled one @returns {Outcome<Judgement>} */
export function aboutBoard(state) {
  const { board, origin } = state;
  const options = optionsForBoard(state);
  const { answer: result, ...unanswered } = resultOf(state, options);
  const { answer: wayBack, waiting } = result?.verdict === "unsolvable"
    ? queries.wayBack.about(JSON.stringify(board), (signal) => findWayBack(board, result, signal))
    : queries.wayBack.forget();
  if (!result) return unanswered;
  if (waiting === "a moment") return { waiting };
  const inPart = Boolean(aboutSource(state).answer?.gaps.length);
  return { answer: { result, searched: "require" in options, wayBack, inPart, record: origin?.result }, waiting };
}

/** @param {State} state @param {Options} options @returns {Outcome<Result>} */
function resultOf(state, options) {
  const { board, showsSolution, refusal, follows, origin } = state;
  const { answer: reply, ...unanswered } = aboutSource(state);
  if (refusal || (follows && !(reply && showsSolution))) {
    queries.board.forget();
    // A record's result comes with its source.
    return refusal ? { failure: refusal } : { ...unanswered, answer: reply && origin?.result };
  }
  return queries.board.about(JSON.stringify([board, showsSolution]), async (signal) => {
    const [checked, solved] = await Promise.all([checkBoard(board, options, signal), showsSolution ? solveBoard(board, signal) : undefined]);
    return { ...checked, solution: solved?.solution };
  });
}
