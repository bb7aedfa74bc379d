// The findings of a text or file, to click or arrow through.

import { adviceIn } from "./advice.js";
import { fails } from "./api.js";
import { boardFrom } from "./board.js";
import { byId, element } from "./dom.js";
import { joined, pathOf, spotOf } from "./phrases.js";
import { wordsFor } from "./words.js";

/** @import { Reply, Result } from "./api.js" */
/** @import { State } from "./state.js" */

/** More rows than the list shows at once. */
const PAGE = 10;

const list = byId("findings", HTMLElement);
const rows = byId("rows", HTMLElement);
const passing = byId("passing", HTMLInputElement);

/** What was last drawn. @type {{ reply?: Reply, selected?: Result, searched: boolean }} */
let drawn = { searched: false };
/** @type {Result[]} */
let listed = [];
let selectedAt = -1;

/** @param {State} state @param {Reply | undefined} reply */
export function drawFindings({ origin, source }, reply) {
  const before = drawn;
  drawn = { reply, selected: origin?.result, searched: Boolean(source?.options.require) };
  if (reply !== before.reply) refill();
  else if (drawn.selected !== before.selected) select();
}

function refill() {
  const results = drawn.reply && drawn.reply.boards.length > 1 ? drawn.reply.boards : [];
  const findings = results.filter(fails);
  listed = passing.checked || findings.length === 0 ? results : findings;
  list.hidden = listed.length === 0;
  byId("passing-label", HTMLElement).hidden = findings.length === 0 || findings.length === results.length;
  rows.style.setProperty("--count", `${listed.length}`);
  select();
}

function select() {
  selectedAt = drawn.selected ? listed.indexOf(drawn.selected) : -1;
  if (selectedAt >= 0) {
    const top = selectedAt * rowHeight();
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight() - list.clientHeight));
  }
  drawRows();
}

const rowHeight = () => parseFloat(getComputedStyle(rows).lineHeight);

/** Draws only the rows near the view, and the selected one, since there may be 100,000. */
function drawRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / rowHeight()) - PAGE);
  const positions = new Set(listed.slice(first, first + 3 * PAGE).map((_, i) => first + i));
  if (selectedAt >= 0) positions.add(selectedAt);
  rows.replaceChildren(...[...positions].map(row));
  if (selectedAt >= 0) list.setAttribute("aria-activedescendant", `finding-${selectedAt}`);
  else list.removeAttribute("aria-activedescendant");
}

/** The fault has a line to itself, and only the path gives way when room is short. @param {number} position */
function row(position) {
  const result = listed[position];
  const { searched, reply } = drawn;
  const { tone, headline, place } = wordsFor(boardFrom(result), { result, record: result, searched, inPart: Boolean(reply?.gaps.length) });
  // The server's finding is only the first, so the verdicts behind it are named before it.
  const fault = joined([(result.also || !result.finding) && headline, adviceIn(result.finding ?? "").text], " · ");
  const at = result.at ?? result;
  const parts = Object.entries({ spot: spotOf(at), id: result.id ? `id ${result.id}` : "", path: pathOf(at) })
    .flatMap(([name, text]) => (text ? [" ", element("span", { class: name }, element("bdi", {}, text))] : []));
  const made = element("div", {
    id: `finding-${position}`, role: "option", title: `${place}\n${fault}`, "data-tone": tone, "aria-selected": `${position === selectedAt}`,
    "aria-posinset": `${position + 1}`, "aria-setsize": `${listed.length}`,
  }, element("div", { class: "fault" }, fault), element("div", { class: "place" }, ...parts));
  made.style.setProperty("--position", `${position}`);
  return made;
}

/** @param {(result: Result) => void} choose */
export function listenForChoices(choose) {
  passing.addEventListener("change", refill);
  list.addEventListener("scroll", drawRows);
  list.addEventListener("click", (event) => {
    const clicked = /** @type {Element} */ (event.target).closest('[role="option"]');
    if (clicked) choose(listed[Number(clicked.getAttribute("aria-posinset")) - 1]);
  });
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(listed[Math.max(0, Math.min(selectedAt + step, listed.length - 1))]);
  });
}
