// A puzzle as the page holds it: one value, with all that its verdict depends on.

/** @import { Options } from "./options.js" */

/**
 * @typedef {object} Board
 * @property {number} size
 * @property {string} box its rows and columns, as in "2x3"
 * @property {string[]} symbols for the digits from 1 up
 * @property {number[]} digits in reading order, with 0 for a blank
 * @property {number[]} [givens] those of the digits that are locked
 * @property {number[]} [answer] the answer that came with it
 * @property {number[]} [repeats] an earlier board of which it is a duplicate
 * @property {Options} options its rules, its map of regions, and what it is checked for
 * @property {Board} [typed] the board as it was before its symbols were first switched
 */

/** How the API writes a blank and the digits from 1 up. */
const CHARACTERS = ".123456789ABCDEFGHIJKLMNOP";
export const SMALLEST_SIZE = 4;
export const CLASSIC_BOX = "3x3";

/** @param {number} size */
export const usualSymbols = (size) => [...CHARACTERS.slice(1, size + 1)];

/** @param {string} text */
export const digitsOf = (text) => [...text].map((character) => CHARACTERS.indexOf(character));

/** @param {number[]} digits */
export const textOf = (digits) => digits.map((digit) => CHARACTERS[digit]).join("");

/** @param {string} box */
export const sizeOf = (box) => (box.match(/\d+/g) ?? []).reduce((size, side) => size * Number(side), 1);

/** @param {Board} board @param {number} digit */
export const symbolOf = (board, digit) => board.symbols[digit - 1] ?? "";

/** The rows of a grid in a board's symbols. @param {Board} board @param {number[]} digits */
export const rowsOf = (board, digits) =>
  board.symbols.map((_, row) => digits.slice(row * board.size, (row + 1) * board.size).map((digit) => symbolOf(board, digit) || "."));

/** @param {Board} board */
export const isEmpty = (board) => !board.digits.some(Boolean);

/** Whether a symbol, such as "12", has several characters. @param {Board} board */
export const hasLongSymbols = (board) => board.symbols.some((symbol) => symbol.length > 1);

/** The answer and the earlier board belong to the puzzle as it was. @param {Board} board @param {number[]} digits @returns {Board} */
export const withDigits = (board, digits) => ({ ...board, digits, answer: undefined, repeats: undefined, typed: undefined });

/** @param {Board} board @returns {Board} */
export const withLockToggled = (board) => ({ ...board, givens: board.givens ? undefined : board.digits });

/** @param {Board} board @param {number[]} indexes */
export const without = (board, indexes) => withDigits(board, board.digits.map((digit, index) => (indexes.includes(index) ? 0 : digit)));

/** The cells in which a board has a digit, and another board has not that one. @param {number[]} digits @param {number[]} others */
export const departures = (digits, others) => digits.flatMap((digit, index) => (digit && digit !== others[index] ? [index] : []));

/**
 * What was typed stays as it reads, if the new symbols allow. Otherwise the nth symbol becomes the nth.
 * @param {Board} board @param {string[]} symbols @returns {Board}
 */
export function withSymbols(board, symbols) {
  const typed = board.typed ?? board;
  const reread = typed.digits.map((digit) => digit && symbols.indexOf(symbolOf(typed, digit)) + 1);
  const digits = board.answer || board.repeats || reread.some((digit, index) => !digit && typed.digits[index]) ? typed.digits : reread;
  return { ...board, symbols, typed, digits, givens: board.givens?.map((given, index) => given && digits[index]) };
}

/**
 * Makes a board from fields in the API's form, or an empty one without `board`.
 * It throws if they do not fit each other, as those of an address may not.
 * @param {{ board?: string, box?: string, symbols?: string[], givens?: string, answer?: string, repeats?: string }} fields
 * @param {Options} [options]
 * @returns {Board}
 */
export function boardFrom({ box = CLASSIC_BOX, symbols, ...grids }, options = {}) {
  const size = sizeOf(box);
  if (!/^\d+x\d+$/.test(box) || size < SMALLEST_SIZE || size >= CHARACTERS.length) throw new Error(`“${box}” is not a box shape`);
  if (symbols && symbols.length !== size) throw new Error(`there are ${symbols.length} symbols, want ${size}`);

  /** @param {keyof typeof grids} name */
  function read(name) {
    const text = grids[name];
    if (text === undefined) return undefined;
    const digits = digitsOf(text.replaceAll("0", "."));
    if (digits.length !== size * size) throw new Error(`${name} has ${digits.length} cells, want ${size * size}`);
    if (digits.some((digit) => digit < 0 || digit > size)) throw new Error(`a cell of ${name} is not 0 to ${CHARACTERS[size]}`);
    return digits;
  }
  const [digits, givens] = [read("board") ?? Array(size * size).fill(0), read("givens")];
  if (givens && departures(givens, digits).length) throw new Error("a given is not on the board");
  return { size, box, symbols: symbols ?? usualSymbols(size), options, digits, givens, answer: read("answer"), repeats: read("repeats") };
}

/** @param {Board} board @param {string} name such as "r1c4" */
export function indexOf(board, name) {
  const [row, column] = name.slice(1).split("c").map(Number);
  return (row - 1) * board.size + column - 1;
}

/** @param {Board} board @param {number} index */
export const nameOf = (board, index) => `r${Math.floor(index / board.size) + 1}c${(index % board.size) + 1}`;
