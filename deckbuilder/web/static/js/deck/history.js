// Every version of the deck's files, newest first, each with the way back to it, and what differs between two.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { patient } from "./asking.js";
import { banner } from "./banners.js";
import { deck, inTurn, messageOf } from "./changes.js";
import { foldedSection } from "./settings.js";
import { attempt } from "./store.js";

/** @typedef {{number: number, when: string, by: string, said: string, details: string[]}} Version */

/**
 * @param {Version} version
 * @param {number} place
 */
function versionRow({ number, when, by, said, details }, place) {
  async function restore() {
    await inTurn(() => ask("api/history/restore", { number }));
    scrollTo(0, 0);
  }
  const key = { "data-key": `restore ${number}` };
  return h(
    "li.panel",
    {},
    h(
      "div",
      {},
      h("strong", {}, said),
      details.map((line) => h("p.detail", {}, line)),
      h("p.source", {}, `${phrase("downloads.version", { number })} · ${when} · ${by}`),
    ),
    place === 0
      ? h("span.quiet", {}, phrase("downloads.as_it_is_now"))
      : patient(button(".small", phrase("downloads.restore_version", { number }), attempt(restore), key)),
  );
}

/**
 * Two menus, and the cards that differ between the versions chosen in them.
 * @param {Version[]} versions At least two, newest first.
 */
function comparison(versions) {
  const chosen = { old: versions[1].number, new: versions[0].number };
  const result = h("div", { "aria-live": "polite" });
  let latest = 0;
  async function compare() {
    const request = ++latest;
    const content = await ask("api/history/compare", chosen).then(
      (/** @type {{lines: string[]}} */ { lines }) =>
        (lines.length ? lines : [phrase("downloads.same_cards")]).map((line) => h("p", {}, line)),
      (error) => banner("fault", messageOf(error)),
    );
    if (request === latest) fill(result, content);
  }
  const options = versions.map(({ number, when }) => [number, `${number} · ${when}`]);
  const choice = (/** @type {"old" | "new"} */ end, /** @type {string} */ label) =>
    menu(label, options, chosen[end], (/** @type {string} */ number) => {
      chosen[end] = Number(number);
      compare();
    });
  const menus = [
    choice("old", phrase("downloads.compare_from")),
    choice("new", phrase("downloads.compare_to")),
  ];
  const section = foldedSection(phrase("downloads.compare"), h("div.actions", {}, menus), result);
  section.classList.add("comparison");
  section.addEventListener("toggle", compare, { once: true });
  return section;
}

/** The versions of the program and of its catalogue, which an older deck does not record. */
function madeWith() {
  const { deckbuilder: program, catalogue } = deck().versions ?? {};
  return program && catalogue && h("p.source", {}, phrase("downloads.made_with", { program, catalogue }));
}

export function historyView() {
  const body = h("div");
  let latest = 0;
  /** @param {Version[]} shown */
  async function load(shown) {
    const request = ++latest;
    const before = shown.length ? `?before=${shown[shown.length - 1].number}` : "";
    try {
      const reply = await ask(`api/history${before}`);
      const versions = [...shown, ...reply.versions];
      if (request !== latest) return;
      fill(
        body,
        reply.damage && banner("fault", reply.damage),
        madeWith(),
        versions.length > 1 && comparison(versions),
        h("ol.versions", {}, versions.map(versionRow)),
        reply.has_more &&
          button("", phrase("downloads.earlier_versions"), () => load(versions), { "data-key": "earlier" }),
      );
    } catch (error) {
      fill(body, banner("fault", messageOf(error)));
    }
  }
  const heading = h("div.heading", {}, h("h1", {}, phrase("page.history")));
  return {
    element: h("section", {}, heading, h("p.quiet", {}, phrase("downloads.about_history")), body),
    update: () => load([]),
  };
}
