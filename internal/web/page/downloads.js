// Saves the findings of a text or file, and the records that pass.

import { adviceIn } from "./advice.js";
import { fails, filterSource, postSource, verdictsOf } from "./api.js";
import { boardFrom, digitsOf, hasLongSymbols, rowsOf } from "./board.js";
import { optionText } from "./controls.js";
import { byId, element, update } from "./dom.js";
import { hiddenOptions } from "./options.js";
import { joined, pathOf, spotOf } from "./phrases.js";
import { rulesOfRecord } from "./rules.js";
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
  file: (result) => pathOf(result.at ?? result),
  place: (result) => spotOf(result.at ?? result),
  id: ({ id }) => id,
  verdict: (result) => verdictsOf(result).join(" "),
  finding: ({ finding = "" }) => adviceIn(finding).text,
  evidence: (result) => wordsFor(boardFrom(result), { result, record: result, searched: false }).evidence?.join("; "),
  board: (result) => written(result, result.board) ?? result.raw,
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
  // The reply on the page has only the start of a malformed record's text.
  const whole = reply.summary.verdicts.malformed ? await postSource(source, signal, { with_raw: "true" }) : reply;
  const results = reply.boards.map((result, i) => ({ ...result, raw: whole.boards[i]?.raw ?? result.text }));
  const gaps = reply.gaps.map(({ message }) => ({ verdict: "not-checked", finding: `checked only in part: ${message}` }));
  return { ending: "findings.csv", content: csvOf(FINDINGS, [...gaps, ...results.filter(fails)]) };
}

/** The records as they stand, or else their boards as CSV. @param {Source} source @param {Reply} reply @param {AbortSignal} signal @returns {Promise<Download>} */
async function passing(source, reply, signal) {
  const short = reply.gaps.length > 0 && "The file holds only what was checked.";
  try {
    const content = await filterSource(source, signal);
    const options = Object.entries(hiddenOptions(source.options)).map(([name, value]) => `“${optionText(name, value)}”`).join(", ");
    const note = joined([short, options && `It passes with ${options}.`], " ");
    return { ending: `passing${partsOfName(reply.boards[0].member ?? source.name).extension}`, content, note };
  } catch (error) {
    if (!["cannot-filter", "too-many-boards"].includes(/** @type {Cause} */ (error).code ?? "")) throw error;
  }
  const { boards } = await postSource(source, signal, { with_answers: "true" });
  if (boards.length !== reply.boards.length) throw new Error("the server did not get through the same records again.");
  const results = boards.filter((result) => !fails(result));
  const keepsSymbols = results.every(({ symbols }) => !symbols) || (await readsBack(source, results, signal));
  const content = csvOf(PASSING, keepsSymbols ? results : results.map((result) => ({ ...result, symbols: undefined })));
  const respelt = !keepsSymbols && "They are written in 1–9 and A–P, since a table cannot declare their symbols.";
  return { ending: "passing.csv", content, note: joined(["The records could not be copied as they are, so the file has their boards, ids and answers.", respelt, short], " ") };
}

/** Whether a table of these records opens as the same boards, all passing. @param {Source} source @param {Result[]} results @param {AbortSignal} signal */
async function readsBack(source, results, signal) {
  const table = { ...source, name: "passing.csv", body: csvOf(PASSING, results), options: {} };
  const again = await postSource(table, signal).catch(() => undefined);
  return again?.gaps.length === 0 && !again.boards.some(fails) && again.boards.map(PASSING.puzzle).join() === results.map(PASSING.puzzle).join();
}

const status = byId("saving", HTMLElement);

/** What the buttons would save. A download ends when that changes. @type {{ source?: Source, reply?: Reply, ended: AbortController }} */
let offered = { ended: new AbortController() };

/** @param {Source | undefined} source @param {Reply | undefined} reply */
export function drawDownloads(source, reply) {
  if (reply === offered.reply) return;
  offered.ended.abort();
  offered = { source, reply, ended: new AbortController() };
  status.textContent = "";
  const { boards = 0, verdicts: { ok = 0 } = {} } = reply?.summary ?? {};
  update(byId("save-findings", HTMLElement), { hidden: ok === boards && !reply?.gaps.length });
  update(byId("save-passing", HTMLElement), { hidden: ok === 0 });
}

export function listenForDownloads() {
  for (const [id, make] of Object.entries({ "save-findings": findings, "save-passing": passing })) {
    byId(id, HTMLElement).addEventListener("click", async () => {
      const { source, reply, ended: { signal } } = offered;
      if (!source || !reply) return;
      status.textContent = "Preparing the file…";
      try {
        const { ending, content, note = "" } = await make(source, reply, signal);
        signal.throwIfAborted();
        const address = URL.createObjectURL(content);
        element("a", { href: address, download: `${partsOfName(source.name).stem}-${ending}` }).click();
        setTimeout(() => URL.revokeObjectURL(address), 60_000);
        status.textContent = note;
      } catch (error) {
        if (!signal.aborted) status.textContent = `Not saved: ${adviceIn(/** @type {Cause} */ (error).message).text}`;
      }
    });
  }
}
