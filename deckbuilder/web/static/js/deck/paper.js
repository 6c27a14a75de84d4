// The Print view's rarer jobs: class sets, reprints, a print shop's files, calibration and the box.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { allSaved, deck } from "./changes.js";
import { offerRow } from "./downloads.js";
import { foldedSection, help, saveSettings, settingsForm, switchField, textField } from "./settings.js";
import { attempt } from "./store.js";

/** @import {Offer} from "./replies.js" */

/**
 * A download's link. A number that was typed just before it is pressed is saved first.
 * @param {string} selector
 * @param {string} label
 * @param {() => string} address
 */
export function downloadLink(selector, label, address) {
  const onclick = attempt(async () => {
    await allSaved();
    h("a", { href: address(), download: true }).click();
  });
  return h(`a.button${selector}`, { href: address(), onclick }, icon("download"), h("span", {}, label));
}

/**
 * The choices that hold for one print only. `query` gives them as the server reads them.
 * @param {() => unknown} changed
 */
export function printRun(changed) {
  const numbers = { pupils: "", group_size: "5" };
  /** @type {Set<string>} */
  const only = new Set();
  const cardList = h("div.card-list", {});

  /** @type {(key: "pupils" | "group_size", label: string) => HTMLElement} */
  const numberField = (key, label) =>
    textField(label, numbers[key], (text) => {
      numbers[key] = text.trim();
      changed();
    });

  /** @param {{id: string, name: string}} card */
  const cardSwitch = ({ id, name }) =>
    switchField(name, only.has(id), (on) => {
      if (on) only.add(id);
      else only.delete(id);
      changed();
    });

  function update() {
    const extras = [
      { id: "rules", name: phrase("printing.rules_cards") },
      { id: "credits", name: phrase("printing.credits_cards") },
    ];
    const cards = [...(deck().cards ?? []), ...extras];
    for (const id of only) if (!cards.some((card) => card.id === id)) only.delete(id);
    fill(cardList, cards.map(cardSwitch));
  }
  const query = () =>
    new URLSearchParams([...Object.entries(numbers), ...[...only].map((id) => ["only", id])]);
  const classSize = [
    numberField("pupils", phrase("printing.pupils")),
    numberField("group_size", phrase("printing.group_size")),
  ];
  const element = [
    foldedSection(
      phrase("printing.sets"),
      h("div.settings", {}, classSize),
      help(phrase("printing.sets_help")),
    ),
    foldedSection(phrase("printing.reprint"), help(phrase("printing.reprint_help")), cardList),
  ];
  return { element, update, query };
}

export function printShop() {
  const form = settingsForm(["bleed_mm", "cmyk"]);
  const useLayout = attempt(() => saveSettings({ layout: "single" }));
  const element = foldedSection(
    phrase("printing.shop"),
    h("div", {}, button(".small", phrase("printing.use_shop_layout"), useLayout)),
    form.element,
    offers((offer) => offer.ask.format === "png"),
  );
  return { element, update: form.update };
}

export function calibration() {
  const form = settingsForm(["offset_x_mm", "offset_y_mm"], { help: false });
  const sheet = downloadLink(".small", phrase("printing.get_test_sheet"), () => "calibration.pdf");
  const steps = h(
    "ol.advice",
    {},
    h("li", {}, h("p", {}, phrase("printing.calibrate_print")), sheet),
    h("li", {}, h("p", {}, phrase("printing.calibrate_read")), form.element),
    h("li", {}, phrase("printing.calibrate_check")),
  );
  const element = foldedSection(phrase("printing.calibrate"), steps, help(phrase("printing.calibrate_kept")));
  return { element, update: form.update };
}

export function box() {
  const form = settingsForm(["thickness_mm"]);
  const offer = offers((each) => each.ask.name === "box");
  return { element: foldedSection(phrase("printing.box"), form.element, offer), update: form.update };
}

/**
 * The list of those downloads that `wanted` accepts, as the Downloads view offers them.
 * @param {(offer: Offer) => boolean} wanted
 */
function offers(wanted) {
  const list = h("ul.offers", {});
  ask("api/downloads").then(
    ({ handouts, exports }) => fill(list, [...handouts, ...exports].filter(wanted).map(offerRow)),
    // The page itself says when the server is gone.
    () => {},
  );
  return list;
}
