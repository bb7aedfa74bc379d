// The findings of a text or file, to click or arrow through.

import { adviceIn } from "./advice.js";
import { fails } from "./api.js";
import { boardFrom } from "./board.js";
import { byId, element } from "./dom.js";
import { showRecord } from "./inquiry.js";
import { joined, pathOf, spotOf } from "./phrases.js";
import { present } from "./timeline.js";
import { wordsFor } from "./words.js";

/** @import { Reply, Result } from "./api.js" */

/** More rows than the list shows at once. */
const PAGE = 10;

const list = byId("findings", HTMLElement);
const rows = byId("rows", HTMLElement);
const passing = byId("passing", HTMLInputElement);

/** What was last drawn. @type {{ reply?: Reply, selected?: Result }} */
let drawn = {};
/** @type {Result[]} */
let listed = [];

const selectedAt = () => listed.findIndex((result) => result === drawn.selected);

/** @param {Reply | undefined} reply */
export function drawFindings(reply) {
  if (reply === drawn.reply && present.origin?.result === drawn.selected) return;
  drawn = { reply, selected: present.origin?.result };
  refill();
}

function refill() {
  const results = drawn.reply && drawn.reply.boards.length > 1 ? drawn.reply.boards : [];
  const findings = results.filter(fails);
  listed = passing.checked || findings.length === 0 ? results : findings;
  list.hidden = listed.length === 0;
  byId("passing-label", HTMLElement).hidden = findings.length === 0 || findings.length === results.length;
  rows.style.setProperty("--count", `${listed.length}`);
  const top = selectedAt() * rowHeight();
  if (top >= 0) list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight() - list.clientHeight));
  drawRows();
}

const rowHeight = () => parseFloat(getComputedStyle(rows).lineHeight);

/** Draws only the rows near the view, and the selected one, since there may be 100,000. */
function drawRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / rowHeight()) - PAGE);
  const near = listed.slice(first, first + 3 * PAGE).map((_, i) => first + i);
  rows.replaceChildren(...[...new Set([...near, selectedAt()])].filter((position) => position >= 0).map(row));
  list.setAttribute("aria-activedescendant", rows.querySelector('[aria-selected="true"]')?.id ?? "");
}

/** The fault has a line to itself, and only the path gives way when room is short. @param {number} position */
function row(position) {
  const result = listed[position];
  const searched = Boolean(present.source?.options.require);
  const { tone, headline, place } = wordsFor(boardFrom(result), { result, record: result, searched, inPart: Boolean(drawn.reply?.gaps.length) });
  // The server's finding is only the first, so the verdicts behind it are named before it.
  const fault = joined([(result.also.length || !result.finding) && headline, adviceIn(result.finding).text], " · ");
  const parts = Object.entries({ spot: spotOf(result.at), id: result.id ? `id ${result.id}` : "", path: pathOf(result.at) })
    .flatMap(([name, text]) => (text ? [" ", element("span", { class: name }, element("bdi", {}, text))] : []));
  const made = element("div", {
    id: `finding-${position}`, role: "option", title: `${place}\n${fault}`, "data-tone": tone, "aria-selected": `${result === drawn.selected}`,
    "aria-posinset": `${position + 1}`, "aria-setsize": `${listed.length}`,
  }, element("div", { class: "fault" }, fault), element("div", { class: "place" }, ...parts));
  made.style.setProperty("--position", `${position}`);
  made.addEventListener("click", () => showRecord(result, "browsing"));
  return made;
}

passing.addEventListener("change", refill);
list.addEventListener("scroll", drawRows);
list.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  showRecord(listed[Math.max(0, Math.min(selectedAt() + step, listed.length - 1))], "browsing");
});
