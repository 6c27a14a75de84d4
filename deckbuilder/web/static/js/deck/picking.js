// A fair deck, chosen from a group or from the open deck. Either way it is a new deck on the shelf.

import { ask } from "../api.js";
import { h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { banner } from "./banners.js";
import { deck } from "./changes.js";
import { FILLED, help, inputField, openForm } from "./forms.js";
import { columnButtons, shownColumns } from "./items.js";
import { openNewDeck } from "./opening.js";

const USUAL_SIZE = 24;

const speciesCount = () => deck().cards?.filter((card) => card.lineage).length ?? 0;

export const canPick = () => Boolean(deck().list) && speciesCount() > 2;

/**
 * @param {number} value
 * @param {number} [max]
 */
const sizeField = (value, max) =>
  inputField(phrase("pick.size"), { name: "cards", type: "number", required: true, min: 2, max, value });

const pinsField = () => inputField(phrase("pick.pins"), { name: "pins" });

/**
 * @param {string} route
 * @param {Record<string, string>} values
 */
const make = (route, values) => openNewDeck(() => ask(route, { ...values, cards: Number(values.cards) }));

/** @param {string[]} countries Their two-letter codes. */
export function pickFromGroup(countries) {
  const { lang } = document.documentElement;
  const names = new Intl.DisplayNames([lang], { type: "region" });
  // GB and UK have one name.
  const codes = new Map([...countries].reverse().map((code) => [names.of(code) ?? code, code]));
  const places = [...codes].sort(([a], [b]) => a.localeCompare(b, lang)).map(([name, code]) => [code, name]);
  const content = [
    inputField(phrase("pick.group"), { name: "group", autofocus: true, maxlength: 200, ...FILLED }),
    help(phrase("pick.group_help")),
    sizeField(USUAL_SIZE),
    menu(phrase("pick.place"), [["", phrase("pick.anywhere")], ...places], "", () => {}, { name: "country" }),
    help(phrase("pick.place_help")),
    pinsField(),
  ];
  openForm(phrase("pick.from_group"), content, phrase("shelf.make_deck"), (values) => {
    const group = values.group.trim();
    return make("/api/shelf/group", { ...values, title: group.charAt(0).toUpperCase() + group.slice(1) });
  });
}

export function pickFromDeck() {
  const count = speciesCount();
  const name = decodeURIComponent(location.pathname.split("/")[2] ?? "");
  // An item changes which cards are fair, and a class's unused columns do not go into the new deck.
  const unused = shownColumns(deck().unused_columns ?? []);
  const columns = unused.map((each) => each.name).join(", ");
  const text = phrase("making.unused", { count: unused.length, columns });
  const offer = banner("caution", text, columnButtons(unused));
  for (const each of offer.querySelectorAll("button")) each.addEventListener("click", () => dialog.close());
  const content = [
    unused.length > 0 && offer,
    h("p", {}, phrase("pick.about_deck", { count })),
    // A choice of more than half has too little room to be fair.
    sizeField(Math.min(USUAL_SIZE, Math.ceil(count / 2)), count),
    pinsField(),
    inputField(phrase("shelf.title_label"), {
      name: "title",
      value: deck().title,
      maxlength: 200,
      ...FILLED,
    }),
  ];
  const dialog = openForm(phrase("pick.from_deck"), content, phrase("dropping.make_new_deck"), (values) =>
    make("/api/shelf/pick", { ...values, name }),
  );
}
