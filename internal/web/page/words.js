// The verdict on a board in words.

import { adviceIn, adviceOn, removals, searchLonger } from "./advice.js";
import { verdictsOf } from "./api.js";
import { isEmpty, nameOf, symbolOf, withLockToggled, without } from "./board.js";
import { recordAt, showRecord } from "./inquiry.js";
import { changesIn, differencesIn } from "./marks.js";
import { counted, countedList, joined, listed, placeOf } from "./phrases.js";
import { excessText, regionsOf, unitName } from "./regions.js";
import { unitsOf } from "./rules.js";
import { optionsOf } from "./state.js";
import { changeBoard } from "./timeline.js";

/** @import { Cause, Conflict } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Action } from "./dom.js" */
/** @import { Judgement } from "./inquiry.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Words
 * @property {"neutral" | "good" | "doubt" | "bad"} tone
 * @property {string} headline
 * @property {string} [place] of the record
 * @property {string} [explanation]
 * @property {string[]} [evidence]
 * @property {string} [quotation] text to show as it is
 * @property {Action[]} [actions]
 */

/** @typedef {(board: Board, judgement: Judgement) => Words} Wording */

/** @type {Words} */
export const CHECKING = { tone: "neutral", headline: "Checking…" };

const toggleLock = () => changeBoard(withLockToggled);

const SOLUTION_SHOWN = "The slanted digits complete the board.";

/** @param {Board} board @param {Conflict[]} conflicts */
const conflictTexts = (board, conflicts) => conflicts.map((conflict) => {
  const { digit, cells } = conflict;
  return `${symbolOf(board, digit)} appears ${cells.length === 2 ? "twice" : `${cells.length} times`} in ${unitName(board, conflict)}: ${cells.join(", ")}`;
});

/** @type {Wording} */
function passing(board, { result, searched, record }) {
  if (board.digits.every(Boolean)) return { tone: "good", headline: "Solved", explanation: "Every cell is filled, and no digit repeats." };
  if (isEmpty(board)) return { tone: "neutral", headline: "Empty board", explanation: "Type in the grid, paste a board, drop a file or try an example." };
  // The way back from a wrong entry depends on knowing the givens.
  const actions = !board.givens && (searched || record) ? [{ label: "Lock the givens to play", press: toggleLock }] : [];
  if (searched) return { tone: "good", headline: "Solvable and unique", explanation: result.solution ? SOLUTION_SHOWN : "The board has exactly one solution.", actions };
  const kinds = Object.entries(unitsOf(board, result.rules)).filter(([, units]) => units.length).map(([kind]) => kind);
  return { tone: "good", headline: "Valid", explanation: `No digit repeats in a ${kinds.slice(0, -1).join(", ")} or ${kinds.at(-1)}. A valid board need not be solvable.`, actions };
}

/** @type {Wording} */
function conflicting(board, { result }) {
  const evidence = conflictTexts(board, result.conflicts);
  return { tone: "bad", headline: counted(evidence.length, "conflict"), explanation: "The ringed cells repeat a digit within a dashed outline.", evidence };
}

/** @type {Wording} */
function unsolvable(board, { result, wayBack }) {
  const words = /** @satisfies {Words} */ ({ tone: "bad", headline: "No solution", evidence: [result.reason] });
  const { take = "unknown", cells = [] } = wayBack ?? {};
  if (cells.length) {
    const names = listed(cells.map((index) => nameOf(board, index)));
    const choice = take === "any" && cells.length > 1;
    return {
      ...words,
      explanation: `${board.givens ? "Take back" : "Remove"} ${choice ? "any one of " : ""}${names}, and the board can be finished.`,
      actions: choice ? [] : [{ label: cells.length > 1 ? `Take back ${cells.length} entries` : `Take back ${names}`, subject: cells, press: () => changeBoard((now) => without(now, cells)) }],
    };
  }
  const more = {
    givens: "The givens have no solution by themselves, so one of them is wrong.",
    several: "Removing one cell is not enough. Lock the givens before you play, to learn which entries to take back.",
  }[/** @type {string} */ (take)];
  return {
    ...words,
    explanation: joined(["Nothing repeats, but no solution keeps all the framed cells.", !result.irreducible && "Fewer may be to blame.", more], " "),
    evidence: [result.reason, ...countedList(result.cells, "framed cell")],
    actions: take === "givens" ? [{ label: "Unlock the givens", press: toggleLock }] : [],
  };
}

/** @type {Wording} */
function multiple(board, { result }) {
  const differing = differencesIn(board, result).map(({ index, both }) => `${nameOf(board, index)}\u00a0(${both.join("/")})`);
  return {
    tone: "doubt",
    headline: "Solvable, but not unique",
    explanation: result.solution ? `${SOLUTION_SHOWN} There are other ways.` : "Two of its solutions differ in the shaded cells.",
    evidence: countedList(differing, "cell").map((cells) => `two solutions differ in ${cells}`),
  };
}

/** @type {Wording} */
function undecided({ options }, { result }) {
  if (result.reason) {
    const { text, actions } = adviceIn(result.reason);
    return { tone: "doubt", headline: "Undecided", explanation: "This board was not judged, since the plain rules may not be its own.", evidence: [text], actions };
  }
  const explanation = result.solution ? `${SOLUTION_SHOWN} There may be other ways.` : "Nothing repeats, but the search stopped before it knew more.";
  return { tone: "doubt", headline: "Undecided", explanation, actions: [searchLonger(options)] };
}

/** @type {Wording} */
function wrongAnswer(board, { result }) {
  const changed = changesIn(board, result).map(({ index, text }) => `${nameOf(board, index)}\u00a0(${text})`);
  const evidence = [countedList(changed, "changed given"), countedList(result.blanks, "blank"), conflictTexts(board, result.answer_conflicts)].flat();
  return {
    tone: "bad",
    headline: "Wrong answer",
    explanation: result.solution ? "Hide the solution to see the answer that came with this puzzle." : "The answer that came with this puzzle is shown slanted.",
    evidence: result.verdict === "wrong-answer" ? evidence : evidence.map((line) => `in the answer, ${line}`),
  };
}

/** Behind another verdict, the reason and the cells are that one's. @type {Wording} */
function offStyle(_, { result: { verdict, reason, cells } }) {
  const evidence = verdict === "off-style" ? [reason, ...countedList(cells, "framed cell")] : [];
  return { tone: "bad", headline: "Off-style", explanation: "The clues are not as the checks ask.", evidence };
}

/** @type {Wording} */
function duplicate(board, { result, record }) {
  const disguised = board.repeats && board.repeats.join() !== board.digits.join();
  const other = result.match === "solution" ? "a puzzle with the same solution, maybe in disguise" : "this puzzle in disguise: relabelled, turned or shuffled";
  const explanation = `An earlier record holds ${disguised ? other : "the same puzzle"}.`;
  /** @type {Words} */
  const words = { tone: "bad", headline: "Duplicate", explanation };
  const first = record?.first;
  return first ? { ...words, evidence: [`first at ${placeOf(first)}`], actions: [{ label: "Show the first", subject: first, press: () => showRecord(recordAt(first)) }] } : words;
}

/** @type {Wording} */
function malformed(_, { result }) {
  const { text, actions } = adviceIn(result.message);
  return { tone: "bad", headline: "Malformed", explanation: "This record is not a board.", evidence: [text], quotation: result.text, actions };
}

/** @type {Record<string, Wording | undefined>} */
const WORDINGS = { ok: passing, conflict: conflicting, unsolvable, multiple, undecided, "wrong-answer": wrongAnswer, "off-style": offStyle, duplicate, malformed };

/** From the mildest. Of several verdicts, the gravest sets the tone. @type {Words["tone"][]} */
const TONES = ["neutral", "good", "doubt", "bad"];

/** Words for the verdict, and for those that it hides. @type {Wording} */
export function wordsFor(board, judgement) {
  const { result, record, inPart } = judgement;
  /** @type {Words[]} */
  const all = verdictsOf(result).map((verdict) =>
    WORDINGS[verdict]?.(board, judgement) ?? { tone: "bad", headline: verdict, evidence: [result.finding] });
  const hint = adviceIn(result.hint);
  // A pass must not stand for an input of which a part was not checked.
  if (inPart && result.verdict === "ok") all.push({ tone: "doubt", headline: "Input checked only in part", explanation: "The summary says what was left out." });
  return {
    ...all[0],
    tone: TONES[Math.max(...all.map(({ tone }) => TONES.indexOf(tone)))],
    headline: all.map(({ headline }, i) => (i ? headline.toLowerCase() : headline)).join("; "),
    place: record && joined([placeOf(record.at), record.id && `id ${record.id}`], " · "),
    explanation: joined([hint.text && `Note: ${hint.text}.`, ...all.map(({ explanation }) => explanation)], " "),
    evidence: all.flatMap(({ evidence }) => evidence ?? []).filter(Boolean),
    // The summary of a source names the options in force.
    actions: [...hint.actions, ...all.flatMap(({ actions }) => actions ?? []), ...(record ? [] : removals(board.options))],
  };
}

/** @param {Cause} cause @param {State} state @returns {Words} */
export function wordsOnFailure(cause, state) {
  const { board, follows, source, refusal } = state;
  const options = optionsOf(state);
  const misfits = regionsOf({ ...board, options }).filter(({ excess }) => excess)
    .map((region) => `region ${region.label} has ${counted(board.size + region.excess, "cell")}, ${excessText(region)}`);
  // That is why the server refuses the map.
  if (misfits.length && !refusal) {
    return { tone: "doubt", headline: "Unfinished regions", explanation: `The board is checked once each region has ${board.size} cells.`, evidence: misfits, actions: removals(options) };
  }
  const { text, actions, sample } = adviceOn(cause, options, follows ? source?.name : undefined);
  const evidence = [
    ...(follows && !isEmpty(board) ? ["The grid still shows the previous board."] : []),
    ...(sample ? ["A board is text like this, with a dot or 0 for each blank:"] : []),
  ];
  return { tone: "doubt", headline: "Could not check", explanation: text, evidence, quotation: sample, actions: [...actions, ...removals(options)] };
}
