// Saves the findings of a text or file, and the records that pass.

import { adviceIn } from "./advice.js";
import { completed, fails, filterSource, postSource, verdictsOf } from "./api.js";
import { boardFrom, digitsOf, hasLongSymbols, rowsOf } from "./board.js";
import { byId, element, onClick, say, update } from "./dom.js";
import { changedOptions } from "./options.js";
import { pathOf, spotOf } from "./phrases.js";
import { rulesOfRecord } from "./rules.js";
import { present } from "./timeline.js";
import { wordsFor } from "./words.js";

/** @import { Cause, Reply, Result } from "./api.js" */
/** @import { Source } from "./state.js" */

/** @typedef {Record<string, (result: Result) => string | undefined>} Columns */
/** A file to save, and what the user should know about it. @typedef {{ ending: string, content: Blob, note?: string }} Download */

/** A grid of a record, in the file's symbols. @param {Result} result @param {string} [grid] */
function written(result, grid) {
  const board = boardFrom(result);
  return grid && rowsOf(board, digitsOf(grid)).flat().join(hasLongSymbols(board) ? " " : "");
}

/** With these columns, a board reads back as it was judged. @type {Columns} */
const CONTEXT = { solution: (result) => written(result, result.answer), rules: (result) => result.rules ?? rulesOfRecord(result).rules, box: ({ box }) => box };

/** @type {Columns} */
const FINDINGS = {
  file: (result) => pathOf(result.at),
  place: (result) => spotOf(result.at),
  id: ({ id }) => id,
  verdict: (result) => verdictsOf(result).join(" "),
  finding: ({ finding }) => adviceIn(finding).text,
  evidence: (result) => wordsFor(boardFrom(result), { result, record: result, searched: false }).evidence?.join("; "),
  board: (result) => written(result, result.board) ?? result.raw ?? result.text,
  ...CONTEXT,
};

/** @type {Columns} */
const PASSING = { id: ({ id }) => id, puzzle: (result) => written(result, result.board), ...CONTEXT };

/** A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe leads it. @param {string} [text] */
function csvCell(text = "") {
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Columns that are empty throughout are left out. The mark at the start tells Excel that it is UTF-8. @param {Columns} columns @param {Result[]} results */
function csvOf(columns, results) {
  const used = Object.entries(columns).filter(([, cellOf]) => results.some(cellOf));
  const rows = [used.map(([name]) => name), ...results.map((result) => used.map(([, cellOf]) => csvCell(cellOf(result))))];
  return new Blob(["\ufeff", rows.map((row) => `${row.join()}\r\n`).join("")], { type: "text/csv" });
}

/** The server unpacks what it reads. @param {string} name */
function partsOfName(name) {
  const [, stem, extension = ".txt"] = /^(.*?)(\.\w+)??(?:\.(?:gz|bz2|zst))?$/is.exec(name) ?? [];
  return { stem, extension };
}

/** What was not checked leads the rows. @param {Source} source @param {Reply} reply @param {AbortSignal} signal @returns {Promise<Download>} */
async function findings(source, reply, signal) {
  // The reply on the page has only the start of a malformed record's text, which leaves room for more records.
  const whole = reply.summary.verdicts.malformed ? await postSource(source, signal, { with_raw: "true" }) : reply;
  const results = reply.boards.map((result, i) => ({ ...result, raw: whole.boards[i]?.raw }));
  const gaps = reply.gaps.map(({ message }) => completed({ verdict: "not-checked", finding: `checked only in part: ${message}` }));
  return { ending: "findings.csv", content: csvOf(FINDINGS, [...gaps, ...results.filter(fails)]) };
}

/**
 * The records as they stand if they open clean without the options in force, or else their boards as CSV.
 * @param {Source} source @param {Reply} reply @param {AbortSignal} signal @returns {Promise<Download>}
 */
async function passing(source, reply, signal) {
  /** Whether a file opens as the boards that passed, and no finding. @param {string} name @param {Blob} body */
  async function readsBack(name, body) {
    const options = changedOptions({}, { match: source.options.match });
    const again = await postSource({ ...source, name, body, options }, signal).catch(() => undefined);
    return again?.gaps.length === 0 && !again.boards.some(fails) && puzzlesIn(again) === puzzlesIn(reply);
  }
  const short = reply.gaps.length ? "The file holds only what was checked." : "";
  const ending = `passing${partsOfName(reply.boards[0].member ?? source.name).extension}`;
  const copy = await filterSource(source, signal).catch((error) => {
    if (!["cannot-filter", "too-many-boards"].includes(error.code)) throw error;
  });
  if (copy && (await readsBack(ending, copy))) return { ending, content: copy, note: short };

  const { boards } = await postSource(source, signal, { with_answers: "true" });
  if (boards.length !== reply.boards.length) throw new Error("the server did not get through the same records again.");
  const results = boards.filter((result) => !fails(result));
  const note = `The records could not be copied as they are and still open clean, so the file has their boards, ids and answers. ${short}`;
  const table = csvOf(PASSING, results);
  if (results.every(({ symbols }) => !symbols) || (await readsBack("passing.csv", table))) return { ending: "passing.csv", content: table, note };
  const content = csvOf(PASSING, results.map((result) => ({ ...result, symbols: undefined })));
  return { ending: "passing.csv", content, note: `${note} They are written in 1–9 and A–P, since a table cannot declare their symbols.` };
}

/** The passing boards as they are written. @param {Reply} reply */
const puzzlesIn = ({ boards }) => boards.filter((result) => !fails(result)).map(PASSING.puzzle).join();

/** What the buttons would save. A download ends when that changes. @type {{ reply?: Reply, ended: AbortController }} */
let offered = { ended: new AbortController() };

/** @param {Reply | undefined} reply */
export function drawDownloads(reply) {
  if (reply === offered.reply) return;
  offered.ended.abort();
  offered = { reply, ended: new AbortController() };
  say({ saving: "" });
  update(byId("save-findings", HTMLElement), { hidden: !reply?.boards.some(fails) && !reply?.gaps.length });
  update(byId("save-passing", HTMLElement), { hidden: !reply?.summary.verdicts.ok });
}

/** @param {typeof passing} make */
async function save(make) {
  const [{ source }, { reply, ended: { signal } }] = [present, offered];
  if (!source || !reply) return;
  say({ saving: "Preparing the file…" });
  try {
    const { ending, content, note = "" } = await make(source, reply, signal);
    signal.throwIfAborted();
    const address = URL.createObjectURL(content);
    element("a", { href: address, download: `${partsOfName(source.name).stem}-${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    say({ saving: note });
  } catch (error) {
    if (!signal.aborted) say({ saving: `Not saved: ${adviceIn(/** @type {Cause} */ (error).message).text}` });
  }
}

onClick("save-findings", () => save(findings));
onClick("save-passing", () => save(passing));
