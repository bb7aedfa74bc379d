// The account of a text or file: what was checked, how, and what was not.

import { adviceIn, adviceOn, setting } from "./advice.js";
import { limitsMatching } from "./api.js";
import { optionText } from "./controls.js";
import { button, byId, element, fill, update } from "./dom.js";
import { hiddenOptions, removalOf } from "./options.js";
import { counted, joined, listed, pathOf, placeOf } from "./phrases.js";

/** @import { Action } from "./advice.js" */
/** @import { Reply, Summary } from "./api.js" */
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
function scopeText({ summary: { answers_checked: answers }, errors = [] }, { require, clues, symmetry, match }) {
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

/** @param {State} state @param {Outcome<Reply>} outcome @param {(action: Action) => void} perform */
export function drawSummary({ source, follows }, { answer: reply, failure, waiting }, perform) {
  const { name = "", options = {} } = source ?? {};
  /** @param {string} id @param {Note[]} notes */
  const list = (id, notes) => fill(byId(id, HTMLElement), notes, ({ text, quotation, actions = [] }) => element("li", {}, text,
    ...(quotation ? [" ", element("code", {}, quotation)] : []), ...actions.map((action) => button(action.label, () => perform(action)))));
  /** @param {string} id @param {string} title @param {Note[]} notes */
  const fold = (id, title, notes) => {
    update(byId(`${id}-fold`, HTMLElement), { hidden: notes.length === 0 });
    update(byId(`${id}-title`, HTMLElement), { textContent: title });
    list(id, notes);
  };

  const summary = reply?.summary;
  const errors = (failure ? [failure] : reply?.gaps ?? []).map((cause) => adviceOn(cause, options, name));
  const [unread, skipped, inForce] = [unreadNotes(name, summary), reply?.skipped ?? [], optionNotes(options)];
  // The verdict says all about a lone board or a failure, unless there is more to account for.
  const hasMore = summary && (summary.boards > 1 || summary.skipped_lines || reply.passed_over || summary.answers_checked);
  if (!waiting) card.hidden = failure ? Boolean(follows) : !reply || !(hasMore || errors.length || unread.length || inForce.length);

  const state = reply ? joined([errors.length && "Checked only in part", summaryText(reply)], ". ") : failure ? "Could not check" : "Checking…";
  update(byId("file-name", HTMLElement), { textContent: name });
  update(byId("summary", HTMLElement), { textContent: state });
  update(byId("scope", HTMLElement), { textContent: reply ? scopeText(reply, options) : "" });
  list("errors", errors);
  list("in-force", inForce);
  const unreadNames = [...new Set(summary?.unread?.map((part) => part.field ?? pathOf(part)))];
  fold("unread", `Not read: ${listed(unreadNames, 3)}`, unread);
  fold("skipped", `Lines that hold no board (${skipped.length.toLocaleString("en")} listed)`,
    skipped.map(({ kind, text, ...place }) => ({ text: `${placeOf(place)}, ${kind}:`, quotation: text })));
}
