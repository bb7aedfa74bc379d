// All that the verdict depends on, in the address. It is in the fragment, which no server logs.

import { CLASSIC_BOX, boardFrom, isEmpty, textOf, usualSymbols } from "./board.js";
import { boardOptions } from "./options.js";
import { rulesIn } from "./rules.js";
import { stateOf } from "./state.js";

/** @import { State } from "./state.js" */

/** @param {string} fragment @returns {State} */
export function readAddress(fragment) {
  // Of a field that stands twice, the first counts.
  const fields = Object.fromEntries([...new URLSearchParams(fragment.slice(1))].reverse());
  try {
    const options = boardOptions({ ...fields, ...rulesIn(fields.variant, fields.rules) });
    return { ...stateOf(boardFrom({ ...fields, symbols: fields.symbols?.split(",") }, options)), showsSolution: fields.show === "solution" };
  } catch (error) {
    return { ...stateOf(boardFrom({})), refusal: { message: `The address holds no board: ${/** @type {Error} */ (error).message}.`, fragment } };
  }
}

/** Mail and Markdown cut a link at its last dots, and take other signs for emphasis. @param {State} state */
export function fragmentOf({ board, showsSolution, refusal }) {
  // A refused address stays, for its owner to mend.
  if (refusal?.fragment) return refusal.fragment;
  const fields = new URLSearchParams();
  const { digits, givens, answer, repeats } = board;
  for (const [name, grid] of Object.entries({ board: isEmpty(board) ? undefined : digits, givens, answer, repeats })) {
    if (grid) fields.set(name, textOf(grid).replaceAll(".", "0"));
  }
  if (board.box !== CLASSIC_BOX) fields.set("box", board.box);
  if (board.symbols.join() !== usualSymbols(board.size).join()) fields.set("symbols", board.symbols.join());
  for (const [name, value] of Object.entries(board.options)) fields.set(name, value);
  if (showsSolution) fields.set("show", "solution");
  return fields.size ? `#${fields}`.replace(/[*._]|-$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`) : "";
}
