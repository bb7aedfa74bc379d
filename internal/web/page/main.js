// Draws the whole page from the state and from what the server has said about it.

import { isEmpty, withDigits, withLockToggled } from "./board.js";
import { drawControls } from "./controls.js";
import { button, byId, element, fill, onClick, say, update } from "./dom.js";
import { drawDownloads } from "./downloads.js";
import "./examples.js";
import { drawFindings } from "./findings.js";
import { drawGrid } from "./grid.js";
import { aboutBoard, aboutSource, settled } from "./inquiry.js";
import { drawText } from "./intake.js";
import { marksFor, marksMeanwhile } from "./marks.js";
import { drawPainter } from "./painter.js";
import { drawShape } from "./shapes.js";
import { optionsOf, withEmptyBoard } from "./state.js";
import { drawSummary } from "./summary.js";
import { change, changeBoard, present, settle } from "./timeline.js";
import { drawHint } from "./typing.js";
import { drawUndo } from "./undo.js";
import { CHECKING, wordsFor, wordsOnFailure } from "./words.js";

/** @import { Words } from "./words.js" */

const panel = byId("verdict", HTMLElement);

/** What was last drawn. */
let before = { board: present.board, marks: marksFor(present.board) };

/** @param {Words} words */
function drawVerdict({ tone, headline, place = "", explanation = "", evidence = [], quotation = "", actions = [] }) {
  const said = panel.textContent;
  panel.dataset.tone = tone;
  say({ headline, place, explanation, quotation });
  if (panel.textContent !== said) panel.scrollTop = 0;
  fill(byId("evidence", HTMLElement), evidence, (line) => element("li", {}, line));
  fill(byId("actions", HTMLElement), actions, button);
}

function draw() {
  settle(settled());
  const { board, showsSolution, notes } = present;
  const ofSource = aboutSource();
  const { answer: judgement, failure, waiting } = aboutBoard();
  const marks = waiting === "a moment" ? marksMeanwhile(board, before.board, before.marks) : marksFor(board, judgement?.result, judgement?.wayBack);
  drawGrid(board, marks);
  drawPainter(board);
  drawShape(board);
  drawHint();
  drawUndo();

  update(panel, { ariaBusy: `${Boolean(waiting)}` });
  if (judgement) drawVerdict({ ...wordsFor(board, judgement), ...(notes?.length && { evidence: notes }) });
  else if (failure) drawVerdict(wordsOnFailure(failure, present));
  else if (waiting === "long") drawVerdict(CHECKING);

  const noBoard = judgement?.result.verdict === "malformed" || Boolean(present.follows && ofSource.failure);
  update(byId("solve", HTMLButtonElement), { textContent: showsSolution ? "Hide solution" : "Show solution", disabled: noBoard });
  update(byId("lock", HTMLButtonElement), { textContent: board.givens ? "Unlock givens" : "Lock givens", disabled: !board.givens && isEmpty(board) });
  update(byId("restart", HTMLButtonElement), { hidden: !board.givens });

  drawSummary(present, ofSource);
  drawFindings(ofSource.answer);
  drawDownloads(ofSource.answer);
  drawText(present.source);
  drawControls(optionsOf(present));
  before = { board, marks };
}

onClick("clear", () => change((state) => withEmptyBoard(state)));
onClick("lock", () => changeBoard(withLockToggled));
onClick("restart", () => changeBoard((board) => withDigits(board, board.givens ?? [])));
onClick("solve", () => change((state) => ({ ...state, showsSolution: !state.showsSolution })));
addEventListener("refresh", draw);
draw();
