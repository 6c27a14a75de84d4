// Every card, as it prints.

import { announce, button, capitalised, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { openSearch } from "./add.js";
import { openCard } from "./card.js";
import { build } from "./changes.js";
import { chooser, takeFiles } from "./dropping.js";
import { chosen, clearFilters, figureOf, filterMenus, flagsOf, isFiltered, shownCards } from "./filters.js";
import { attempt, canEdit, store } from "./store.js";
import { titleBox } from "./title.js";

export function cardsView() {
  const [about, actions, menus, cards] = [h("p.quiet"), h("div.actions"), h("div.menus"), h("div")];
  const title = titleBox();
  const heading = h("div.heading", {}, h("div", {}, title.element, about), actions);
  const find = h("input", { type: "search", value: chosen.text, placeholder: phrase("cards.find_hint") });

  function update() {
    title.update();
    fill(about, aboutDeck(store.deck));
    fill(actions, actionsOf(store.deck));
    fill(menus, filterMenus(store.deck, refilter));
    fill(cards, grids(store.deck, clear));
  }
  function refilter() {
    update();
    announce(phrase("cards.shown", { count: shownCards(store.deck).length }));
  }
  function clear() {
    clearFilters();
    find.value = "";
    find.focus();
    refilter();
  }
  find.addEventListener("input", () => {
    chosen.text = find.value;
    refilter();
  });
  const tools = h(
    "div.tools",
    { role: "search" },
    h("label.field.find", {}, h("span", {}, phrase("cards.find")), find),
    menus,
  );
  return { element: h("section", {}, heading, tools, cards), update };
}

function aboutDeck({ cards, list }) {
  const key = !list ? "cards.count" : list.bundled ? "cards.count_from_bundled" : "cards.count_from_list";
  return `${phrase(key, { count: cards.length, list: list?.label })} ${phrase("cards.open_one")}`;
}

function actionsOf({ list, picture_endings }) {
  const fetchAgain = attempt(() => build(list.name));
  return [
    canEdit() && button(".primary", [icon("plus"), phrase("cards.add_species")], openSearch, { "data-key": "add" }),
    list?.readable && [
      chooser("", phrase("cards.add_photographs"), takeFiles, { multiple: true, accept: picture_endings.join() }),
      button("", phrase("cards.fetch_again"), fetchAgain, { "data-key": "fetch" }),
    ],
    list && h("a.button", { href: "#options" }, phrase("making.options")),
    h("a.button", { href: "/#new" }, phrase("shelf.new_deck")),
  ];
}

function grids(deck, clear) {
  const shown = shownCards(deck);
  const grid = (tiles) => h("ul.grid", { "--aspect": deck.aspect }, tiles);
  return [
    isFiltered() &&
      h(
        "p.showing",
        {},
        phrase("cards.showing", { shown: shown.length, count: deck.cards.length }),
        " ",
        button(".plain", phrase("cards.show_all"), clear),
      ),
    grid(shown.map(tile)),
    !isFiltered() && [h("h2", {}, phrase("cards.printed_with_deck")), grid(deck.extras.map(extraTile))],
    deck.notices.map((notice) => h("p.quiet", {}, notice)),
  ];
}

const pictureOf = (card) => h("img.face", { loading: "lazy", draggable: "false", src: card.picture, alt: card.text });

const flags = (card) => flagsOf(card).map((flag) => h("span.flag", {}, icon("warning"), flag));

function tile(card) {
  const figure = figureOf(card, chosen.item) ?? figureOf(card, chosen.sort);
  return h(
    "li",
    { class: { flagged: flagsOf(card).length } },
    button(".tile", [pictureOf(card), h("span.flags", {}, flags(card))], () => openCard(card.id), {
      "data-key": `card ${card.id}`,
    }),
    figure && h("p.caption", {}, figure.value),
  );
}

function extraTile(face) {
  return h(
    "li",
    {},
    pictureOf(face),
    face.misprints.map((problem) => h("p.flag", {}, capitalised(problem))),
  );
}
