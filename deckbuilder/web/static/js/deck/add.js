// Finding a species and adding it to the list.

import { ask } from "../api.js";
import { button, byId, byKey, capitalised, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { show } from "./asking.js";
import { closer } from "./card.js";
import { addSpecies } from "./changes.js";
import { attempt } from "./store.js";

const TYPING_MILLISECONDS = 200;
const dialog = byId("add");

export function openSearch() {
  const box = h("input", { type: "search", autofocus: true, placeholder: phrase("cards.search_examples") });
  const [status, results] = [h("p.status", { role: "status" }), h("ul.hits")];
  let [latest, timer] = [0, 0];

  // Typing searches the catalogue. Only the button asks NCBI.
  async function search(ncbi) {
    clearTimeout(timer);
    const [text, number] = [box.value.trim(), ++latest];
    if (text.length < 2) return [fill(status), fill(results)];
    if (ncbi) fill(status, phrase("cards.searching"));
    const found = await ask("api/search", { text, ncbi }).catch((error) => ({ hits: [], error }));
    if (number !== latest) return;
    fill(status, found.error?.message ?? [summary(found, ncbi), ...found.notices].join(" "));
    fill(
      results,
      found.hits.map((hit) => hitRow(hit, status)),
    );
  }
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MILLISECONDS, false);
  });
  function onsubmit(event) {
    event.preventDefault();
    search(true);
  }
  const form = h(
    "form.search",
    { onsubmit },
    h("label.field", {}, h("span", {}, phrase("cards.search_label")), box),
    h("button.primary", {}, phrase("cards.search_ncbi")),
  );
  fill(
    dialog,
    h("div.bar", {}, h("h2", { id: "add-title" }, phrase("cards.add_species")), closer(dialog)),
    h("div.body", {}, form, status, results),
  );
  show(dialog);
}

function summary({ hits, total }, ncbi) {
  if (!total) return ncbi ? phrase("cards.nothing_found") : phrase("cards.not_in_catalogue");
  return total > hits.length ? phrase("cards.first_hits", { shown: hits.length, total }) : phrase("cards.hits", { count: total });
}

function hitRow(hit, status) {
  const name = capitalised(hit.common_name ?? hit.scientific_name);
  const held = () => h("span.held", { tabindex: -1, "data-key": "action" }, icon("tick"), phrase("cards.in_deck"));
  const [action, refusal] = [h("div"), h("p.refusal", { role: "alert" })];
  async function add() {
    fill(refusal);
    const { said, deck } = await addSpecies(hit.list_name);
    const bad = deck.bad_rows.find((each) => each.message.includes(hit.list_name));
    const isHeld = deck.cards.some((card) => card.scientific_name === hit.scientific_name);
    fill(status, [said, !isHeld && bad?.message].filter(Boolean).join(" "));
    if (isHeld) fill(action, held());
  }
  const adder = button(
    ".small",
    [icon("plus"), phrase("cards.add")],
    attempt(add, (error) => fill(refusal, error.message)),
    {
      "aria-label": phrase("cards.add_this", { name }),
      "data-key": "action",
    },
  );
  fill(action, hit.in_deck ? held() : hit.usable !== false && adder);
  const names = h("p", {}, h("strong", {}, name), " ", hit.common_name && h("i", {}, hit.scientific_name));
  return h("li", {}, h("div", {}, names, h("p.source", {}, capitalised(hit.genome)), refusal), action);
}

dialog.addEventListener("close", () => byKey("add")?.focus());
