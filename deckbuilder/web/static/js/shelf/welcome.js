// What an empty shelf shows, and where another deck is begun.

import { ask } from "../api.js";
import { typedTitle } from "../deck/asking.js";
import { dropZone } from "../deck/dropping.js";
import { openNewDeck } from "../deck/opening.js";
import { pickFromGroup } from "../deck/picking.js";
import { attempt } from "../deck/store.js";
import { button, h } from "../dom.js";
import { phrase } from "../play/words.js";

/** @param {string} list */
const begin = (list) => attempt(() => openNewDeck(() => ask("/api/shelf/ready", { list })));

async function beginEmpty() {
  const title = await typedTitle(phrase("shelf.empty_deck"), "", phrase("shelf.make_deck"));
  if (title) await openNewDeck(() => ask("/api/shelf/empty", { title }));
}

/**
 * @param {string} title
 * @param {string} about
 * @param {unknown} onclick
 */
const start = (title, about, onclick) =>
  button(".start", [h("strong", {}, title), h("span", {}, about)], onclick);

/**
 * @param {string[]} ready
 * @param {boolean} isFirst
 * @param {(files: File[]) => unknown} takeFiles
 * @param {string[]} countries
 */
export function welcome(ready, isFirst, takeFiles, countries) {
  const icons = [-1, 1, 0].map((tilt) => h("img", { src: "/static/icon.svg", alt: "", "--tilt": tilt }));
  const others = ready.filter((name) => !isFirst || name !== "starter");
  const starts = [
    others.map((name) => start(phrase(`shelf.list_${name}`), phrase(`shelf.about_${name}`), begin(name))),
    start(phrase("pick.from_group"), phrase("pick.about_group"), () => pickFromGroup(countries)),
    start(phrase("shelf.empty_deck"), phrase("shelf.about_empty_deck"), attempt(beginEmpty)),
  ];
  const pitch = phrase("shelf.pitch");
  return h(
    "section.welcome",
    {},
    isFirst
      ? [
          h("div.fan", {}, icons),
          h("h1", {}, phrase("shelf.first_deck")),
          h("p", {}, pitch),
          button(".primary.large", phrase("shelf.build_starter"), begin("starter")),
        ]
      : [h("h1", {}, phrase("shelf.a_new_deck")), h("a", { href: "#" }, phrase("shelf.back"))],
    h("div.ways", {}, dropZone(takeFiles), h("div.starts", {}, starts)),
    h("p.quiet", {}, phrase("shelf.ready_needs_no_internet")),
  );
}
