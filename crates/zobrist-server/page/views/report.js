// The report on the player of the filters.

import * as api from "../api/client.js";
import { following } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { onSingleClick } from "./clicks.js";
import { download, element, link, listItem, span } from "./dom.js";
import { askForPlayer } from "./filters.js";
import { showList } from "./list.js";
import { showError } from "./messages.js";
import { explained } from "./results.js";
import { capitalised, counted, percent, unbroken } from "./text.js";

/** @import { PlayerReport, ReportedLine, Scored } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

const YEARS_SHOWN = 5;

/** @param {View} view */
export function showNoReport(view) {
  const about = "A report sums up a player's results, main lines, new lines and weak lines.";
  showList(view, { notes: [element("p", {}, about, link("Choose a player", askForPlayer))] });
}

/** @param {Scored} score */
const described = ({ games, share, performance }) =>
  [counted(games), share !== null && percent(share), performance && `performance ${performance}`].filter(Boolean).join(" · ");

/** @type {(view: View, report: PlayerReport) => void} */
export function showReport(view, report) {
  const notes = explained(report.explanation);
  if (!report.name) return showList(view, { notes: [element("p", {}, "No game passes the filters."), ...notes] });
  /** @type {(title: string, facts: string, items: Node[]) => Node[]} */
  const section = (title, facts, items) =>
    items.length > 0 ? [element("li", {}, element("h2", {}, title, element("small", {}, facts))), ...items] : [];
  const withColor = (/** @type {"white" | "black"} */ color) => {
    const lines = report.mainLines.filter((line) => line.color === color).map((line) => lineItem(view, line, false));
    return section(`With ${capitalised(color)}`, described(report[color]), lines);
  };
  const alone = (/** @type {ReportedLine[]} */ lines) => lines.map((line) => lineItem(view, line, true));
  const years = report.years.slice(-YEARS_SHOWN).map(([year, score]) => element("li", { className: "note" }, `${year}: ${described(score)}`));
  const save = () => api.reportAsPage(current()).then((url) => download(url, "report.html"), showError);
  showList(view, {
    summary: [element("strong", {}, report.name), span("end", link("Save to print", save))],
    notes,
    items: [
      ...withColor("white"),
      ...withColor("black"),
      ...section(`New since ${report.newSince}`, "", alone(report.newLines)),
      ...section("Weak lines", "", alone(report.weakLines)),
      ...section("The latest years", "", years),
    ],
  });
}

/** @type {(view: View, line: ReportedLine, standsAlone: boolean) => Node} */
function lineItem(view, { color, depth, line, text, opening, score, expected }, standsAlone) {
  const context = standsAlone ? [`With ${capitalised(color)}`, expected !== null && `expected ${percent(expected)}`] : [];
  const facts = [...context, opening && `${opening.eco} ${opening.name}`.trim()].filter(Boolean).join(" · ");
  const moves = span("grow", span("players", unbroken(text)), span("facts", facts));
  moves.style.paddingLeft = `${depth}em`;
  return listItem(
    `${line.play}` === `${view.play.slice(0, view.ply)}`,
    onSingleClick(() => go(following(current(), line))),
    moves,
    span("cell quiet", counted(score.games)),
    span("cell result", score.share === null ? "" : percent(score.share)),
  );
}
