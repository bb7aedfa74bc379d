// Draws the whole page from the state and from what the server has said about it.

import { boardFrom, departures, isEmpty } from "./board.js";
import { drawControls } from "./controls.js";
import { byId, update } from "./dom.js";
import { drawDownloads } from "./downloads.js";
import { drawFindings } from "./findings.js";
import { drawGrid } from "./grid.js";
import { drawText } from "./intake.js";
import { marksFor, marksMeanwhile } from "./marks.js";
import { drawPainter } from "./painter.js";
import { drawShape } from "./shapes.js";
import { optionsOf } from "./state.js";
import { drawSummary } from "./summary.js";
import { drawHint } from "./typing.js";
import { drawBusy, drawVerdict } from "./verdict.js";
import { CHECKING, wordsFor, wordsOnFailure, wordsOnMap } from "./words.js";

/** @import { Action } from "./advice.js" */
/** @import { Reply } from "./api.js" */
/** @import { Judgement } from "./inquiry.js" */
/** @import { Outcome } from "./query.js" */
/** @import { State } from "./state.js" */

/** What was last drawn. */
let before = { board: boardFrom({}), marks: marksFor(boardFrom({})) };

/**
 * @param {State} state
 * @param {Outcome<Reply>} ofSource
 * @param {Outcome<Judgement>} ofBoard
 * @param {(action: Action) => void} perform
 */
export function draw(state, ofSource, { answer: judgement, failure, waiting }, perform) {
  const { board, showsSolution, notes = [] } = state;
  const marks = waiting === "a moment" ? marksMeanwhile(board, before.board, before.marks) : marksFor(board, judgement);
  drawGrid(board, marks);
  drawPainter(board);
  drawShape(board);
  drawHint(board);

  drawBusy(Boolean(waiting));
  const words = judgement ? wordsFor(board, judgement) : failure ? wordsOnMap(state) ?? wordsOnFailure(failure, state) : waiting === "long" && CHECKING;
  if (words) drawVerdict({ ...words, evidence: [...notes, ...words.evidence ?? []] }, perform);

  const noBoard = judgement?.result.verdict === "malformed" || Boolean(state.follows && ofSource.failure);
  update(byId("solve", HTMLButtonElement), { textContent: showsSolution ? "Hide solution" : "Show solution", disabled: noBoard });
  update(byId("lock", HTMLButtonElement), { textContent: board.givens ? "Unlock givens" : "Lock givens", disabled: !board.givens && isEmpty(board) });
  update(byId("restart", HTMLButtonElement), { hidden: !board.givens, disabled: departures(board.digits, board.givens ?? []).length === 0 });

  drawSummary(state, ofSource, perform);
  drawFindings(state, ofSource.answer);
  drawDownloads(state.source, ofSource.answer);
  drawText(state.source);
  drawControls(optionsOf(state));
  before = { board, marks };
}
