// What the teacher should know about the files behind the deck, each with its remedy.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { remedies } from "./bad-rows.js";
import { build, changeList } from "./changes.js";
import { doctorButton, doctorOffer } from "./doctor.js";
import { columnButtons, dismissColumns, shownColumns } from "./items.js";
import { attempt, canEdit, store, update } from "./store.js";

const ROWS_IN_SIGHT = 3;
let isUnfolded = false;

export function banner(kind, text, ...actions) {
  return h(`div.banner.${kind}`, {}, kind !== "note" && icon("warning"), h("p", {}, text), actions);
}

export function banners() {
  const { deck, news, trouble, dismissed } = store;
  const dismiss = (change) =>
    button("", phrase("page.dismiss"), () => update(change), { "data-key": Object.keys(change)[0] });
  const kept = deck?.cards ? `\n${phrase("cards.last_good_deck")}` : "";
  return [
    trouble && banner("fault", trouble, doctorOffer(trouble), dismiss({ trouble: null })),
    deck?.faults.map((fault) => banner("fault", fault + kept)),
    deck?.service_fault &&
      !store.hidesDoctor &&
      banner("caution", phrase("doctor.offer"), doctorButton(), dismiss({ hidesDoctor: true })),
    news && banner("note", news, dismiss({ news: null })),
    deck?.safeguard !== dismissed &&
      deck?.safeguard &&
      banner("note", deck.safeguard, dismiss({ dismissed: deck.safeguard })),
    deck?.read_only && banner("note", deck.read_only),
    deck?.cards && otherLists(deck),
    deck?.list?.readable && aboutList(deck),
    deck?.unused_columns && unusedColumns(deck.unused_columns),
    deck?.bad_rows && badRows(deck.bad_rows),
  ];
}

function buildFrom(name, label) {
  return button("", label, attempt(() => build(name)));
}

function otherLists({ list, offers }) {
  return offers.slice(list ? 1 : 0).map((name) => {
    const text = phrase("cards.not_made_from", { list: name });
    return banner("caution", text, buildFrom(name, phrase("cards.build_from", { list: name })));
  });
}

function aboutList({ list }) {
  const copy = attempt(() => changeList("csv-copy", () => ({})));
  const unsafe = phrase("cards.cannot_rewrite", { list: list.name });
  const again = buildFrom(list.name, phrase("cards.build_again"));
  return [
    list.outdated && banner("caution", phrase("cards.list_has_changed", { list: list.name }), again),
    !list.rewritable && banner("note", unsafe, button("", phrase("cards.make_csv_copy"), copy)),
  ];
}

function unusedColumns(unused) {
  const columns = shownColumns(unused);
  const text = phrase("making.unused", { count: columns.length, columns: columns.map((each) => each.name).join(", ") });
  const dismiss = button("", phrase("making.no_thanks"), () => dismissColumns(unused));
  return columns.length > 0 && banner("note", text, columnButtons(columns), dismiss);
}

const badRow = (bad) => banner("caution", bad.message, canEdit() && remedies(bad));

function badRows(rows) {
  const ontoggle = (event) => (isUnfolded = event.target.open);
  const more = rows.slice(ROWS_IN_SIGHT);
  const summary = h("summary", {}, phrase("cards.more_rows", { count: more.length }));
  return [
    rows.slice(0, ROWS_IN_SIGHT).map(badRow),
    more.length > 0 && h("details.more-rows", { open: isUnfolded, ontoggle }, summary, more.map(badRow)),
  ];
}

