// The account of a text or file: what was checked, how, and what was not.

import { adviceIn, adviceOn, setting } from "./advice.js";
import { limitsMatching } from "./api.js";
import { optionText } from "./controls.js";
import { button, byId, element, fill, say } from "./dom.js";
import { hiddenOptions, removalOf } from "./options.js";
import { counted, joined, listed, pathOf, placeOf } from "./phrases.js";

/** @import { Reply, Summary } from "./api.js" */
/** @import { Action } from "./dom.js" */
/** @import { Options } from "./options.js" */
/** @import { Outcome } from "./query.js" */
/** @import { State } from "./state.js" */

/** @typedef {{ text: string, quotation?: string, actions?: Action[] }} Note */

const card = byId("file", HTMLElement);

/** @param {Reply} reply */
function summaryText({ summary: { boards, verdicts, answers_checked: answers, skipped_lines: lines }, passed_over: files }) {
  const tally = Object.entries(verdicts).map(([verdict, count]) => `${count.toLocaleString("en")}\u00a0${verdict}`);
  return joined([
    `${counted(boards, "board")}: ${tally.join(", ")}`,
    answers && `${counted(answers, "answer")} checked`,
    lines && `${counted(lines, "line")} skipped`,
    files && `no board in ${listed(files.map(pathOf), 3)}`,
  ], "; ");
}

/** @param {Reply} reply @param {Options} options */
function scopeText({ summary: { answers_checked: answers }, errors }, { require, clues, symmetry, match }) {
  const checked = joined([
    "conflicts", require && "a unique solution", answers && "wrong answers", require === "minimal" && "spare clues", clues && "the count of clues", symmetry && "symmetry",
  ], ", ");
  const disguises = match === "exact" ? "disguised duplicates" : errors.some(limitsMatching) && "disguised duplicates above 9×9 or under other rules";
  const left = joined([!require && "solvability", !answers && "answers", disguises], ", ");
  return `Checked for ${checked} and duplicates.${left && ` Not checked: ${left}.`}`;
}

/** @param {string} file @param {Summary} [summary] @returns {Note[]} */
const unreadNotes = (file, summary) => (summary?.unread ?? []).map(({ field, reason, ...place }) => ({
  text: `${joined([pathOf(place), field], ", ") || file}: ${adviceIn(reason).text}`,
  actions: field ? [setting("Check as the answer", { answer_field: field }), setting("Check as the puzzle", { puzzle_field: field })] : [],
}));

/** @param {Options} options @returns {Note[]} */
const optionNotes = (options) => Object.entries(hiddenOptions(options))
  .map(([name, value]) => ({ text: `Checked with “${optionText(name, value)}”`, actions: [setting("Remove", removalOf(name))] }));

/** @param {string} id @param {Note[]} notes */
const list = (id, notes) => fill(byId(id, HTMLElement), notes, ({ text, quotation = "", actions = [] }) =>
  element("li", {}, text, element("code", {}, quotation), ...actions.map(button)));

/** @param {State} state @param {Outcome<Reply>} outcome */
export function drawSummary({ source, follows }, { answer: reply, failure, waiting }) {
  const { name = "", options = {} } = source ?? {};
  const { summary, gaps = [], skipped = [] } = reply ?? {};
  const errors = (failure ? [failure] : gaps).map((cause) => adviceOn(cause, options, name));
  const [unread, inForce] = [unreadNotes(name, summary), optionNotes(options)];
  // The verdict says all about a lone board or a failure, unless there is more to account for.
  const hasMore = summary && (summary.boards > 1 || summary.skipped_lines || reply?.passed_over || summary.answers_checked || [errors, unread, inForce].flat().length);
  if (!waiting) card.hidden = failure ? Boolean(follows) : !hasMore;

  say({
    "file-name": name,
    summary: reply ? joined([errors.length && "Checked only in part", summaryText(reply)], ". ") : failure ? "Could not check" : "Checking…",
    scope: reply ? scopeText(reply, options) : "",
    "unread-title": `Not read: ${listed([...new Set(summary?.unread.map((part) => part.field ?? pathOf(part)))], 3)}`,
    "skipped-title": `Lines that hold no board (${skipped.length.toLocaleString("en")} listed)`,
  });
  list("errors", errors);
  list("in-force", inForce);
  list("unread", unread);
  list("skipped", skipped.map(({ kind, text, ...place }) => ({ text: `${placeOf(place)}, ${kind}: `, quotation: text })));
}
