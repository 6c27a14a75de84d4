// The rarer jobs in making a deck, one step from the cards.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { openCard } from "./card.js";
import { changeList, deck, inTurn } from "./changes.js";
import { openColumns } from "./columns.js";
import { fileLink } from "./downloads.js";
import { FILLED, help, inputField, openForm } from "./forms.js";
import { openItems } from "./items.js";
import { canPick, pickFromDeck } from "./picking.js";
import { settingsForm } from "./settings.js";
import { attempt, canEdit } from "./store.js";

/**
 * @param {string} label
 * @param {() => unknown} work
 */
const action = (label, work) => button("", label, attempt(work), { "data-key": label });

/**
 * @param {string} about
 * @param {unknown[]} controls
 */
const job = (about, ...controls) => h("li", {}, h("div.actions", {}, controls), h("p", {}, about));

function addTextCard() {
  const types = ["event", "progress"].map((type) => [type, phrase(`making.${type}`)]);
  const content = [
    menu(phrase("making.card_type"), types, "event", () => {}, { name: "type" }),
    inputField(phrase("making.card_title"), { name: "title", autofocus: true, maxlength: 200, ...FILLED }),
    inputField(phrase("making.card_text"), { name: "text", rows: 4, required: true }, "textarea"),
  ];
  openForm(phrase("making.add_event"), content, phrase("page.save"), (values) =>
    changeList("add-text-card", () => values),
  );
}

function textCards() {
  const cards = deck().cards?.filter((card) => !card.lineage) ?? [];
  return cards.map(({ id, name }) =>
    button(".plain", name, () => openCard(id), { "data-key": `card ${id}` }),
  );
}

async function fetchFreshFigures() {
  await inTurn(() => ask("api/refresh", {}));
  scrollTo(0, 0);
}

export function optionsView() {
  const [jobs, brief] = [h("ul.jobs", {}), h("div.actions", { "aria-live": "polite" })];
  const pictures = settingsForm(["pictures", "contact"]);

  async function makeBrief() {
    /** @type {import("./replies.js").Made} */
    const { files } = await ask("api/brief", {});
    fill(
      brief,
      files.map((file) => fileLink(file)),
    );
  }

  function update() {
    const { list } = deck();
    pictures.update();
    // A brief that was made for other items is no longer offered.
    fill(brief);
    fill(
      jobs,
      list &&
        job(
          phrase("making.about_items"),
          action(phrase("making.items"), () => openItems()),
        ),
      canPick() && job(phrase("making.about_pick"), action(phrase("pick.from_deck"), pickFromDeck)),
      list &&
        !list.bundled &&
        job(phrase("making.about_columns"), action(phrase("making.columns"), openColumns)),
      canEdit() &&
        job(phrase("making.about_events"), action(phrase("making.add_event"), addTextCard), textCards()),
      list && job(phrase("making.about_refresh"), action(phrase("making.refresh"), fetchFreshFigures)),
      job(phrase("making.about_brief"), action(phrase("making.brief"), makeBrief), brief),
    );
  }
  const back = h("a.button", { href: "#cards" }, phrase("making.back"));
  const photographs = [
    h("h2", {}, phrase("settings.pictures_photos")),
    pictures.element,
    help(phrase("making.about_photographs")),
  ];
  const element = h(
    "section",
    {},
    h("div.heading", {}, h("h1", {}, phrase("making.options")), back),
    h("div.panel", {}, jobs),
    h("div.panel.photographs", {}, photographs),
  );
  return { element, update };
}
