// Calls to the server, which alone knows the rules and the formats. See openapi.json for the fields.

import { rowsOf, textOf } from "./board.js";
import { solvingOptions } from "./options.js";
import { joined } from "./phrases.js";
import { isUsualSize, symbolsIn } from "./shapes.js";

/** @import { Board } from "./board.js" */
/** @import { Options } from "./options.js" */
/** @import { Source } from "./state.js" */

/** @typedef {{ unit: "row" | "column" | "box" | "diagonal" | "window" | "region", index: number, digit: number, cells: string[] }} Conflict */
/** @typedef {{ member?: string, sheet?: string, line?: number, column?: number, row?: number, cell?: string, index?: number }} Place */

/**
 * @typedef {object} Evidence
 * @property {string} verdict
 * @property {string[]} also the verdicts that it hides
 * @property {string} finding
 * @property {Place} at where the fault is
 * @property {string} [id]
 * @property {string} [board]
 * @property {string} [box]
 * @property {string[]} [symbols]
 * @property {string} [rules]
 * @property {string} message
 * @property {string} [text]
 * @property {string} [raw]
 * @property {string} hint
 * @property {string} reason
 * @property {boolean} [irreducible]
 * @property {Conflict[]} conflicts those of the board itself
 * @property {string[]} cells
 * @property {string} [solution]
 * @property {string[]} solutions
 * @property {string} [answer]
 * @property {string[]} changed
 * @property {string[]} blanks
 * @property {Conflict[]} answer_conflicts
 * @property {Place} [first]
 * @property {string} [match]
 */

/** A board or solution object. @typedef {Place & Evidence} Result */

/**
 * @typedef {object} Summary
 * @property {number} boards
 * @property {Record<string, number>} verdicts
 * @property {number} skipped_lines
 * @property {number} [answers_checked]
 * @property {(Place & { field?: string, reason: string })[]} unread
 */

/** @typedef {{ code?: string, message: string }} Cause */
/** @typedef {{ boards: Result[], summary: Summary, errors: Cause[], gaps: Cause[], passed_over?: Place[], skipped: (Place & { kind: string, text: string })[] }} Reply */

/** With partial, boards whose disguises the server cannot see are still matched exactly. */
const DUPLICATES = { match: "equivalent", partial: "true" };

/** What the fields mean that the API leaves out. */
const UNSAID = { also: [], finding: "", message: "", hint: "", reason: "", conflicts: [], answer_conflicts: [], cells: [], changed: [], blanks: [], solutions: ["", ""] };

/** A result in which every list and text is present. @param {Partial<Result> & { verdict: string }} sent @returns {Result} */
export function completed(sent) {
  const result = { ...UNSAID, at: sent, ...sent };
  // Under this verdict, the API's conflicts are the answer's.
  return sent.verdict === "wrong-answer" ? { ...result, conflicts: [], answer_conflicts: result.conflicts } : result;
}

/** In seconds. The server gives up after 20 of waiting and working, and allows 30 more for an upload. @param {string | Blob} body */
const patienceFor = (body) => (new Blob([body]).size < 2 ** 16 ? 25 : 55);

/** @param {string} code @param {string} message @returns {Error & Cause} */
const failure = (code, message) => Object.assign(new Error(message), { code });

/** A browser reports a file that it cannot read as it does a dead server. @param {string | Blob} body */
async function isReadable(body) {
  if (typeof body === "string") return true;
  const reader = body.stream().getReader();
  return reader.read().then(() => reader.cancel()).then(() => true, () => false);
}

/**
 * @template {"check" | "solve" | "filter"} Operation
 * @param {Operation} operation
 * @param {Options} parameters
 * @param {string | Blob} body
 * @param {AbortSignal} cancelled
 * @returns {Promise<Operation extends "filter" ? Blob : Reply>}
 */
async function post(operation, parameters, body, cancelled) {
  const late = AbortSignal.timeout(1000 * patienceFor(body));
  let response, reply;
  try {
    const signal = AbortSignal.any([cancelled, late]);
    response = await fetch(`v1/${operation}?${new URLSearchParams(parameters)}`, { method: "POST", body, signal });
    reply = await (response.ok && operation === "filter" ? response.blob() : response.json());
  } catch {
    if (late.aborted) throw failure("no-answer", `The server gave no answer within ${patienceFor(body)} seconds.`);
    if (!(await isReadable(body))) {
      throw failure("lost-file", `The browser cannot read ${parameters.name}. It has changed or gone, or is a folder, which has to be zipped.`);
    }
    if (!response) throw failure("no-answer", "No answer from the server. Is “sudoku serve” still running?");
  }
  if (response.ok && reply?.boards) return { errors: [], skipped: [], ...reply, boards: reply.boards.map(completed), summary: { unread: [], ...reply.summary } };
  if (response.ok && reply && operation === "filter") return reply;
  throw failure(reply?.error?.code ?? "no-answer", reply?.error?.message ?? `The server's answer, with status ${response.status}, could not be read.`);
}

/** The options as the API writes them. A shape or symbols leave boards of other sizes alone, if they can. @param {Source} source @returns {Options} */
function parametersOf({ name, options: { box, symbols, one_size: oneSize, ...options } }) {
  const [boxName, symbolsName] = oneSize || (box && !box.split(",").every(isUsualSize)) ? ["box", "symbols"] : ["size_boxes", "size_symbols"];
  return {
    ...DUPLICATES, ...options, name,
    ...(box && { [boxName]: box.replace(/\s*[×x]\s*(\d+)[ a-z]*/gi, "x$1") }),
    ...(symbols && { [symbolsName]: symbolsIn(symbols) }),
  };
}

/** @param {Source} source @param {AbortSignal} signal @param {Options} [more] */
export async function postSource(source, signal, more) {
  const reply = await post("check", { ...parametersOf(source), verbose: "true", ...more }, source.body, signal);
  // Disguises that nobody asked for may go unseen. Any other error means that a part was not checked.
  const gaps = reply.errors.filter((cause) => source.options.match || !limitsMatching(cause));
  return { ...reply, gaps };
}

/** The source without the records that fail. @param {Source} source @param {AbortSignal} signal */
export const filterSource = (source, signal) => post("filter", parametersOf(source), source.body, signal);

/**
 * Sends boards of one kind, leaving nothing to detection. They go in their own
 * symbols, since the server's reasons quote them.
 * @param {"check" | "solve"} operation
 * @param {Options} parameters
 * @param {Board[]} boards
 * @param {AbortSignal} signal
 */
export async function postBoards(operation, { rules, regions, ...parameters }, boards, signal) {
  const [kind] = boards;
  // The rules go in the records, where a name that the server does not know leaves a board undecided.
  const variant = joined([rules, regions && "jigsaw"], ",") || undefined;
  const body = boards.map(({ digits, answer }) => JSON.stringify({ puzzle: rowsOf(kind, digits), solution: answer && rowsOf(kind, answer), variant, regions })).join("\n");
  const { boards: results } = await post(operation, { ...parameters, format: "json", box: kind.box, symbols: kind.symbols.join() }, body, signal);
  if (results.length !== boards.length || results.some((result, i) => result.board !== textOf(boards[i].digits))) {
    throw new Error(results[0].message || "The server read another board than this one.");
  }
  return results;
}

/** Checks a board with its answer, and after the board that it repeats. @param {Board} board @param {Options} options @param {AbortSignal} signal */
export async function checkBoard(board, { match = DUPLICATES.match, ...options }, signal) {
  if (!board.repeats) return (await postBoards("check", options, [board], signal))[0];
  const earlier = { ...board, digits: board.repeats, answer: undefined };
  return (await postBoards("check", { ...options, ...DUPLICATES, match }, [earlier, board], signal))[1];
}

/** @param {Board} board @param {AbortSignal} signal */
export async function solveBoard(board, signal) {
  return (await postBoards("solve", solvingOptions(board.options), [{ ...board, answer: undefined }], signal))[0];
}

/** @param {Cause} cause */
export const limitsMatching = ({ code }) => code === "exact-match-only";

/** @param {Result} result */
export const fails = (result) => result.verdict !== "ok";

/** @param {Result} result */
export const verdictsOf = (result) => [result.verdict, ...result.also];
