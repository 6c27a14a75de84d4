// Looking through the deck, and its credits.

/** @import { Exported, Shown } from "./exported.js" */
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "./words.js";

const BLANK = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>';

/** @param {Exported} exported */
export function deckScreen({ cards, aspect }) {
  const closeUp = h("dialog.close-up", { "aria-labelledby": "close-up-name" });
  let shown = 0;

  /** @param {number} index */
  function show(index) {
    shown = (index + cards.length) % cards.length;
    fill(words, wordsOf(cards[shown]));
    picture.src = cards[shown].front.picture;
    closeUp.scrollTop = 0;
    if (!closeUp.open) closeUp.showModal();
  }

  /**
   * @param {string} key
   * @param {unknown} label
   * @param {() => void} act
   */
  const control = (key, label, act) => button(`.${key}`, label, act, { "aria-label": phrase(key) });
  const picture = h("img.face", { alt: "" });
  const words = h("div.about", { "aria-live": "polite" });
  const controls = [
    control("previous", "‹", () => show(shown - 1)),
    control("next", "›", () => show(shown + 1)),
    control("close", icon("cross"), () => closeUp.close()),
  ];
  fill(closeUp, h("div.actions", {}, controls), picture, words);
  closeUp.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "ArrowLeft") show(shown - 1);
    if (key === "ArrowRight") show(shown + 1);
  });
  closeUp.addEventListener("close", () => thumbnails[shown].focus());

  const thumbnails = cards.map(({ front }, index) =>
    button("", [drawnWhenNear(front), front.name], () => show(index)),
  );
  const list = thumbnails.map((thumbnail) => h("li", {}, thumbnail));
  return h("div.reading.deck", { "--aspect": aspect }, headingOf("page_cards"), h("ul", {}, list), closeUp);
}

/**
 * A face that is drawn only as it comes into view, so that a long deck opens at once.
 * @param {Shown["front"]} face
 */
function drawnWhenNear(face) {
  const picture = h("img.face", { src: BLANK, alt: "" });
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      picture.src = face.picture;
    },
    { rootMargin: "50%" },
  );
  watcher.observe(picture);
  return picture;
}

/** @param {Exported} exported */
export function creditsScreen({ credits }) {
  const paragraphs = credits.map(({ text, heading }) => h(heading ? "h3" : "p", {}, text));
  return h(
    "div.reading.credits",
    {},
    headingOf("credits"),
    paragraphs,
    h("p.about-page", {}, phrase("about")),
  );
}

/** @param {string} key */
const headingOf = (key) => h("h2", { tabindex: -1 }, phrase(key));

/** @param {Shown} shown */
function wordsOf({ front, notes }) {
  const paragraphs = notes.map((note) => h("p.quiet", {}, note));
  return [h("h2", { id: "close-up-name" }, front.name), h("p", {}, front.text), paragraphs];
}
