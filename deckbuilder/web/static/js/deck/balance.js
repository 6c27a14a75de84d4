// The balance report: how the deck plays, from simulated games.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed } from "./asking.js";
import { banner } from "./banners.js";
import { changeList, rowOf } from "./changes.js";
import { canPick, pickFromDeck } from "./picking.js";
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
        phrase("balance.players"),
        PLAYERS.map((count) => [count, `${count}`]),
        players,
        choose,
      ),
    );
    fill(verdict, phrase("balance.testing"));
    body.ariaBusy = "true";
    const { report, charts, error } = await ask("api/balance", { players }).catch((error) => ({ error }));
    if (number !== latest) return;
    body.ariaBusy = null;
    fill(verdict, report?.verdict ?? phrase("page.balance"));
    fill(body, error ? banner("fault", error.message) : reportOf(report, charts));
  }
  return { element: h("section", {}, h("div.heading", {}, verdict, choice), body), update };
}

function reportOf(report, [cards, ...others]) {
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
      panel(phrase("balance.findings"), sentences(report.findings), h("p.source", {}, report.method)),
      panel(phrase("balance.advice"), sentences(report.advice), h("div.actions", {}, swapper(report.swaps[0]), picker())),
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

const picker = () => canPick() && button("", phrase("pick.from_deck"), pickFromDeck);

function swapper(swap) {
  const leaving = () => store.deck.cards.find((card) => card.scientific_name === swap.remove);
  if (!swap || !canEdit() || !leaving()?.row) return null;
  const label = phrase("balance.swap_button", swap);
  async function exchange() {
    const card = leaving();
    const question = phrase("balance.swap_question", swap);
    if (await confirmed(question, phrase("balance.swap_yes"), phrase("page.keep_it")))
      await changeList("swap", () => ({ row: rowOf(card), name: swap.add }));
  }
  return button(".primary", label, attempt(exchange));
}
