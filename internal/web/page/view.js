// Draws the whole page from the state and from what the server has said about it.

import { boardFrom, isEmpty } from "./board.js";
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
  const { board, showsSolution, notes } = state;
  const marks = waiting === "a moment" ? marksMeanwhile(board, before.board, before.marks) : marksFor(board, judgement);
  drawGrid(board, marks);
  drawPainter(board);
  drawShape(board);
  drawHint(board);

  drawBusy(Boolean(waiting));
  if (judgement) drawVerdict({ ...wordsFor(board, judgement), ...(notes?.length && { evidence: notes }) }, perform);
  else if (failure) drawVerdict(wordsOnMap(state) ?? wordsOnFailure(failure, state), perform);
  else if (waiting === "long") drawVerdict(CHECKING, perform);

  const noBoard = judgement?.result.verdict === "malformed" || Boolean(state.follows && ofSource.failure);
  update(byId("solve", HTMLButtonElement), { textContent: showsSolution ? "Hide solution" : "Show solution", disabled: noBoard });
  update(byId("lock", HTMLButtonElement), { textContent: board.givens ? "Unlock givens" : "Lock givens", disabled: !board.givens && isEmpty(board) });
  update(byId("restart", HTMLButtonElement), { hidden: !board.givens });

  drawSummary(state, ofSource, perform);
  drawFindings(state, ofSource.answer);
  drawDownloads(state.source, ofSource.answer);
  drawText(state.source);
  drawControls(optionsOf(state));
  before = { board, marks };
}
