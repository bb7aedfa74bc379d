// What typed characters mean: symbols, blanks, and the gaps between them.

import { hasLongSymbols, withDigits } from "./board.js";
import { changeBoard, present } from "./timeline.js";

/** @import { Board } from "./board.js" */

/** The signs that stand for a blank in a file, unless they are symbols. */
const BLANKS = [..." .0-_*?xX+"];
/** Signs that only part cells, boxes or rows. */
const DIVIDERS = [..."|,;\t\r\n"];

/** @param {Board} board @param {string} text @returns {number} 0 if it is no symbol */
function digitFor({ symbols }, text) {
  return symbols.indexOf(text) + 1 || symbols.findIndex((symbol) => symbol.toLowerCase() === text.toLowerCase()) + 1;
}

/** One run of typing, from the cell where it began. It changes only the cells that it types in. */
export class Typist {
  /** The cells typed in so far, which Backspace goes back over. @type {number[]} */
  #typed = [];
  /** The first character of a symbol such as "12", while more may follow. */
  #started = "";
  /** Whether a space would only end the symbol before it. */
  #afterSymbol = false;
  /** What undo takes back in one step. */
  #gesture = {};

  /** @param {number} cursor */
  constructor(cursor) {
    /** After the last cell is typed, this is one past it. */
    this.cursor = cursor;
  }

  /** The keys of one symbol are undone together. */
  beginEdit() {
    if (!this.#started) this.#gesture = {};
  }

  /** @param {string} character @returns {string | undefined} why it was refused */
  type(character) {
    const { board } = present;
    const text = this.#started + character;
    const digit = digitFor(board, text);
    const mayGoOn = board.symbols.some((symbol) => symbol !== text && symbol.startsWith(text));
    const isSymbol = digit > 0 || mayGoOn;
    const isGap = !isSymbol && (DIVIDERS.includes(character) || (character === " " && this.#afterSymbol && hasLongSymbols(board)));
    this.#afterSymbol = character !== " ";

    if (this.#started && !isSymbol && (isGap || BLANKS.includes(character))) this.#moveOn();
    if (isGap) return undefined;
    if (this.cursor === board.digits.length) return "That was the last cell.";
    if (!isSymbol && !BLANKS.includes(character)) {
      this.#started = "";
      return `“${text}” is not one of ${board.symbols[0]} to ${board.symbols.at(-1)}.`;
    }
    const given = board.givens?.[this.cursor];
    if (!given) this.#write(digit);
    if (mayGoOn) this.#started = text;
    else if (given && isSymbol && digit !== given) return this.#refuseGiven();
    else this.#moveOn();
    return undefined;
  }

  /**
   * Empties the cell just typed, or else the one at the cursor.
   * @param {boolean} mayRepeat whether another call goes on to the cell typed before
   * @returns {string | undefined} why it was refused
   */
  erase(mayRepeat) {
    if (!this.#started) this.cursor = this.#typed.pop() ?? this.cursor;
    [this.#started, this.#afterSymbol] = ["", false];
    if (!mayRepeat) this.#typed = [];
    if (present.board.givens?.[this.cursor]) return this.#refuseGiven();
    this.#write(0);
    return undefined;
  }

  /** @param {number} digit */
  #write(digit) {
    if (present.board.digits[this.cursor] !== digit) changeBoard((board) => withDigits(board, board.digits.with(this.cursor, digit)), this.#gesture);
  }

  #moveOn() {
    this.#started = "";
    this.#typed.push(this.cursor++);
  }

  #refuseGiven() {
    this.#started = "";
    return "This cell is a locked given.";
  }
}
