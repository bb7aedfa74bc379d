// Holds the state, and turns what the user does into its changes.

import { keepingOtherBoxes } from "./advice.js";
import { recordAt } from "./api.js";
import { shapeOf, withDigits, withLockToggled, without } from "./board.js";
import { focusControl, listenForOptions } from "./controls.js";
import { byId } from "./dom.js";
import { listenForDownloads } from "./downloads.js";
import { SAMPLE, offerExamples } from "./examples.js";
import { listenForChoices } from "./findings.js";
import { focusChange } from "./grid.js";
import { Inquiry } from "./inquiry.js";
import { chooseFile, listenForSources } from "./intake.js";
import { listenForPainting } from "./painter.js";
import { painted } from "./regions.js";
import { listenForShapes } from "./shapes.js";
import { optionsOf, withChangedBoard, withEmptyBoard, withOptions, withSource, withText, withoutSource } from "./state.js";
import { Timeline } from "./timeline.js";
import { listenForTyping } from "./typing.js";
import { drawUndo, listenForUndo } from "./undo.js";
import { draw } from "./view.js";

/** @import { Action } from "./advice.js" */
/** @import { Result } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { State } from "./state.js" */

const timeline = new Timeline(refresh);
const inquiry = new Inquiry(refresh);

const currentBoard = () => timeline.present.board;

function refresh() {
  const state = inquiry.settled(timeline.present);
  timeline.settle(state);
  draw(state, inquiry.aboutSource(state), inquiry.aboutBoard(state), perform);
  drawUndo(timeline);
}

/** Makes one step that undo can take back. @param {(state: State, untyped?: State) => State} step @param {unknown} [gesture] */
function change(step, gesture) {
  const { refusal, notes, untyped, ...state } = timeline.present;
  timeline.advance(step(state, untyped), gesture);
  refresh();
}

/** @param {Board} board @param {unknown} [gesture] */
const changeBoard = (board, gesture) => change((state) => withChangedBoard(state, board), gesture);

/** @param {{ box: string, symbols: string[] }} shape */
const startBoard = (shape) => change((state) => withEmptyBoard(state, shape));

/** @param {Result} result @param {unknown} [gesture] */
const showRecord = (result, gesture) => change((state) => inquiry.showing(state, result), gesture);

/** @param {Action} action */
function perform(action) {
  switch (action.does) {
    case "set": return change((state) => withOptions(state, keepingOtherBoxes(action.options, optionsOf(state))));
    case "edit": return focusControl(action.option);
    case "erase": return changeBoard(without(currentBoard(), action.cells));
    case "lock": return changeBoard(withLockToggled(currentBoard()));
    case "sample": return change((state) => withSource(state, "Example", SAMPLE));
    case "open": return chooseFile();
    case "retry":
      inquiry.retry();
      return refresh();
    case "show": {
      const reply = inquiry.aboutSource(timeline.present).answer;
      const record = reply && recordAt(reply, action.place);
      return record && showRecord(record);
    }
  }
}

listenForTyping(currentBoard, (index, digit, gesture) => {
  const board = currentBoard();
  if (board.digits[index] !== digit) changeBoard(withDigits(board, board.digits.with(index, digit)), gesture);
});

listenForSources({
  newSource: (name, body) => change((state) => withSource(state, name, body)),
  changedText: (text, isNew, gesture) => change((state, untyped) => withText(state, text, isNew, untyped), gesture),
  refused: (message) => change((state) => ({ ...withoutSource(state), refusal: { message } })),
});

listenForUndo((direction) => {
  const before = currentBoard();
  timeline[direction]();
  refresh();
  focusChange(before, currentBoard());
});

offerExamples(({ name, text, options = {} }) => change((state) => withSource(state, name, text, options)));
listenForOptions((options) => change((state) => withOptions(state, options)));
listenForChoices((result) => showRecord(result, "browsing"));
listenForShapes(currentBoard, { newBoard: startBoard, changedBoard: changeBoard });
listenForPainting(currentBoard, (index, label, gesture) => changeBoard(painted(currentBoard(), index, label), gesture));
listenForDownloads();
byId("clear", HTMLButtonElement).addEventListener("click", () => startBoard(shapeOf(currentBoard())));
byId("lock", HTMLButtonElement).addEventListener("click", () => changeBoard(withLockToggled(currentBoard())));
byId("restart", HTMLButtonElement).addEventListener("click", () => changeBoard(withDigits(currentBoard(), currentBoard().givens ?? [])));
byId("solve", HTMLButtonElement).addEventListener("click", () => change((state) => ({ ...state, showsSolution: !state.showsSolution })));
refresh();
