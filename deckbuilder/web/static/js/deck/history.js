// Every version of the deck's files, newest first, each with the way back to it.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { patient } from "./asking.js";
import { banner } from "./banners.js";
import { inTurn, messageOf } from "./changes.js";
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
