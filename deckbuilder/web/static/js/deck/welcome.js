// What a deck with no cards shows.

import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { openSearch } from "./add.js";
import { build } from "./changes.js";
import { dropZone, takeFiles } from "./dropping.js";
import { attempt, store } from "./store.js";

export function welcomeView() {
  const [title, offers] = [h("h1"), h("div.actions")];
  const about = h("p", {}, phrase("cards.no_cards_yet"));
  const element = h("section.welcome", {}, title, about, offers, h("div.ways", {}, dropZone(takeFiles)));
  const hasList = () => store.deck.offers.length > 1;
  const offer = (list, index) => {
    const label = list === "starter" ? phrase("shelf.build_starter") : phrase("cards.build_deck_from", { list });
    return button(
      hasList() && !index ? ".primary.large" : ".large",
      label,
      attempt(() => build(list)),
      { "data-key": list },
    );
  };
  function update() {
    fill(title, store.deck.title ?? phrase("shelf.a_new_deck"));
    const add = button(".primary.large", phrase("cards.add_species"), openSearch, { "data-key": "add" });
    fill(offers, !hasList() && add, store.deck.offers.map(offer));
  }
  return { element, update };
}
