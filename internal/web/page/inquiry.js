// What the server is asked about a state, and what it has answered so far.

import { checkBoard, fails, postSource, solveBoard } from "./api.js";
import { isEmpty } from "./board.js";
import { solvingOptions } from "./options.js";
import { Query } from "./query.js";
import { withRecord } from "./state.js";
import { change, present, refresh } from "./timeline.js";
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

export function aboutSource() {
  const { source } = present;
  return source ? queries.source.about(JSON.stringify([source.id, source.options]), (signal) => postSource(source, signal)) : queries.source.forget();
}

/** @param {Place | undefined} place @returns {Result | undefined} the record there, in the present source */
export const recordAt = (place) =>
  place && aboutSource().answer?.boards.find(({ member, sheet, index }) => index === place.index && member === place.member && sheet === place.sheet);

/** @param {State} state @param {Result | undefined} result one of the source's records */
const showing = (state, result) => (result && state.source ? withRecord(state, { result, source: state.source }, recordAt(result.first)) : state);

/** @param {Result | undefined} result @param {unknown} [gesture] */
export const showRecord = (result, gesture) => change((state) => showing(state, result), gesture);

/**
 * Puts the first finding on a grid that waits for one. When the same source
 * is checked again, it stays with its record if that is still listed.
 */
export function settled() {
  const { origin, source, follows, showsSolution } = present;
  const reply = aboutSource().answer;
  if (!follows || !reply) return present;
  const same = origin?.source.id === source?.id ? recordAt(origin?.result) : undefined;
  if (same && same === origin?.result) return present;
  const stays = same && (fails(same) || showsSolution || origin?.source === source);
  return showing(present, stays ? same : (reply.boards.find(fails) ?? same ?? reply.boards[0]));
}

/** The present has to be settled. @returns {Outcome<Judgement>} */
export function aboutBoard() {
  const { board, origin } = present;
  const options = optionsForBoard(present);
  const { answer: result, ...unanswered } = resultOf(options);
  const { answer: wayBack, waiting } = result?.verdict === "unsolvable"
    ? queries.wayBack.about(JSON.stringify(board), (signal) => findWayBack(board, result, signal))
    : queries.wayBack.forget();
  if (!result) return unanswered;
  if (waiting === "a moment") return { waiting };
  const inPart = Boolean(aboutSource().answer?.gaps.length);
  return { answer: { result, searched: "require" in options, wayBack, inPart, record: origin?.result }, waiting };
}

/** @param {Options} options @returns {Outcome<Result>} */
function resultOf(options) {
  const { board, showsSolution, refusal, follows, origin } = present;
  const { answer: reply, ...unanswered } = aboutSource();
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
