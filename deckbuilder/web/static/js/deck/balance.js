// The balance report: how the deck plays, from simulated games.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { confirmed } from "./asking.js";
import { banner } from "./banners.js";
import { changeList, rowOf } from "./changes.js";
import { attempt, canEdit, store } from "./store.js";

const PLAYERS = [2, 3, 4, 5, 6, 7, 8];

export function balanceView() {
  const [verdict, choice, body] = [h("h1", { "aria-live": "polite" }), h("div"), h("div")];
  let [chosen, latest] = [null, 0];

  async function update() {
    const number = ++latest;
    const species = store.deck.cards.filter((card) => card.figures.length).length;
    const usual = store.deck.players > 1 ? store.deck.players : 4;
    const players = Math.max(2, Math.min(chosen ?? usual, species));
    const choose = (value) => {
      chosen = Number(value);
      update();
    };
    fill(
      choice,
      menu(
        "Players",
        PLAYERS.map((count) => [count, `${count}`]),
        players,
        choose,
      ),
    );
    fill(verdict, "Playing games to test the deck…");
    body.ariaBusy = "true";
    const { report, advice, charts, error } = await ask("api/balance", { players }).catch((error) => ({ error }));
    if (number !== latest) return;
    body.ariaBusy = null;
    fill(verdict, report?.verdict ?? "Balance");
    fill(body, error ? banner("fault", error.message) : reportOf(report, advice, charts));
  }
  return { element: h("section", {}, h("div.heading", {}, verdict, choice), body), update };
}

function reportOf(report, advice, [cards, ...others]) {
  const panel = (title, ...content) => h("div.panel", {}, h("h2", {}, title), content);
  const chart = ({ title, note, bars: rows }) => panel(title, h("p.source", {}, note), bars(rows));
  const sentences = (list) =>
    h(
      "ul.findings",
      {},
      list.map((sentence) => h("li", {}, sentence)),
    );
  return h(
    "div.report",
    {},
    h(
      "div",
      {},
      panel("What the games showed", sentences(report.findings), h("p.source", {}, report.method)),
      panel("To make it fairer", sentences(advice), swapper(report.swaps[0])),
      others.map(chart),
    ),
    chart(cards),
  );
}

function bars(rows) {
  const bar = ({ label, share, printed, flag }) =>
    h(
      "tr",
      { class: { extreme: flag } },
      h("th", { scope: "row" }, label, flag && [" ", h("span.flag", {}, flag)]),
      h("td", {}, h("span.share", { "--share": share ?? 0 }), h("b", {}, printed)),
    );
  return h("table.bars", {}, h("tbody", {}, rows.map(bar)));
}

function swapper(swap) {
  const leaving = () => store.deck.cards.find((card) => card.scientific_name === swap.remove);
  if (!swap || !canEdit() || !leaving()?.row) return null;
  const label = `Swap ${swap.remove_name} for ${swap.add_name}`;
  async function exchange() {
    const card = leaving();
    const question = `${label}? The row of ${card.name} is deleted from your list.`;
    if (await confirmed(question, "Yes, swap them", "Keep it"))
      await changeList("swap", () => ({ row: rowOf(card), name: swap.add }));
  }
  return button(".primary", label, attempt(exchange));
}
