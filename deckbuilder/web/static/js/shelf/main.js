// The shelf: every deck in the served folder, and the ways to begin another.

import { ask } from "../api.js";
import { typedTitle } from "../deck/asking.js";
import { banner } from "../deck/banners.js";
import { messageOf } from "../deck/changes.js";
import { doctorOffer } from "../deck/doctor.js";
import { acceptDrops, deckFromList, sortedFiles } from "../deck/dropping.js";
import { openNewDeck } from "../deck/opening.js";
import { attempt, onChange, store, update } from "../deck/store.js";
import { button, byId, byKey, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { welcome } from "./welcome.js";

/**
 * @typedef {{name: string, title: string, place: string, changed: number, count: number, pictures: string[],
 *   address?: string, deleted?: boolean, is_list?: boolean, is_current?: boolean}} Tile
 * @typedef {{decks: Tile[], earlier: Tile[], ready: string[], list_endings: string[],
 *   picture_endings: string[], countries: string[]}} Shelf
 */

// The first card lies on top.
const TILTS = [0, -1, 1];

/** @type {Shelf | undefined} */
let shelf;
/** @type {Set<string>} */
const unfolded = new Set();

/** @param {Shelf} fresh */
function show(fresh) {
  if (JSON.stringify(fresh) === JSON.stringify(shelf)) return;
  shelf = fresh;
  draw();
}

/** @param {string} key */
const focusOn = (key) => /** @type {HTMLElement | null} */ (byKey(key))?.focus();

const load = () => ask("/api/shelf").then(show, (error) => update({ trouble: messageOf(error) }));

/** @param {Tile} tile */
function cover({ title, place, changed, count, pictures }) {
  const { lang } = document.documentElement;
  // The browser's own tag also gives the country, and so the order of day and month.
  const locale = navigator.language.startsWith(lang) ? navigator.language : lang;
  const day = new Date(changed).toLocaleDateString(locale, { dateStyle: "medium" });
  const cards = pictures.map((src, index) =>
    h("img.card", { loading: "lazy", src, alt: "", "--tilt": TILTS[index] }),
  );
  return [
    h("span.fan", {}, count ? cards.reverse() : h("img.blank", { src: "/static/icon.svg", alt: "" })),
    h("strong", {}, title),
    h("span", {}, [count && phrase("shelf.cards", { count }), changed && day].filter(Boolean).join(" · ")),
    h("span", {}, place === "." ? phrase("shelf.in_this_folder") : place),
  ];
}

/**
 * @param {string} label
 * @param {Tile} tile
 * @param {(tile: Tile) => Promise<unknown>} work
 */
function action(label, tile, work) {
  const names = { "aria-label": `${label} ${tile.title}`, "data-key": `${label} ${tile.name}` };
  const act = attempt(() => work(tile));
  return button(".plain", label, act, names);
}

/** @param {Tile} tile */
async function rename({ address, title: old }) {
  const title = await typedTitle(phrase("shelf.rename_heading"), old, phrase("shelf.rename"));
  if (title) await ask(`${address}api/title`, { title }).then(load);
}

/** @param {Tile} tile */
async function copy({ name, title: old }) {
  const title = await typedTitle(
    phrase("shelf.copy_heading", { title: old }),
    phrase("shelf.title_of_copy", { title: old }),
    phrase("shelf.make_copy"),
  );
  if (title) await openNewDeck(() => ask("/api/shelf/copy", { name, title }));
}

/** @param {Tile} tile */
async function remove(tile) {
  show(await ask("/api/shelf/deleted", { name: tile.name, deleted: true }));
  fill(
    byId("undo"),
    h("span", {}, phrase("shelf.was_deleted", { title: tile.title })),
    action(phrase("page.undo"), tile, bringBack),
  );
  focusOn(`${phrase("page.undo")} ${tile.name}`);
}

/** @param {Tile} tile */
async function bringBack({ name }) {
  show(await ask("/api/shelf/deleted", { name, deleted: false }));
  fill(byId("undo"));
  focusOn(`Open ${name}`);
}

/** @param {Tile} tile */
function tileElement(tile) {
  const parts = (/** @type {Element} */ top, /** @type {unknown[]} */ ...actions) =>
    h("li", {}, top, h("div.actions", {}, actions));
  if (tile.deleted)
    return parts(h("div.cover", {}, cover(tile)), action(phrase("shelf.bring_back"), tile, bringBack));
  const { address } = tile;
  if (address) {
    const link = h("a.cover", { href: address, "data-key": `Open ${tile.name}` }, cover(tile));
    return parts(
      link,
      action(phrase("shelf.rename"), tile, rename),
      action(phrase("shelf.copy"), tile, copy),
      action(phrase("shelf.delete"), tile, remove),
    );
  }
  const open = () => openNewDeck(() => ask("/api/shelf/earlier", { name: tile.name }));
  return parts(
    button(".cover", cover(tile), attempt(open)),
    action(
      tile.is_current ? phrase("shelf.open_without_other_photographs") : phrase("shelf.open_as_deck"),
      tile,
      open,
    ),
  );
}

/** @param {Tile[]} tiles */
const grid = (tiles) =>
  h("ul.shelf", {}, tiles.sort((one, other) => other.changed - one.changed).map(tileElement));

/**
 * @param {string} heading
 * @param {string} about
 * @param {Tile[]} tiles
 */
function folded(heading, about, tiles) {
  const summary = h("summary", {}, `${heading} (${tiles.length})`);
  const details = h(
    "details",
    { open: unfolded.has(heading) },
    summary,
    h("p.quiet", {}, about),
    grid(tiles),
  );
  details.addEventListener("toggle", () => (details.open ? unfolded.add(heading) : unfolded.delete(heading)));
  return tiles.length > 0 && details;
}

function draw() {
  if (!shelf) return;
  const { decks, earlier, ready } = shelf;
  const shown = [...decks.filter((each) => !each.deleted), ...earlier.filter((each) => each.is_list)];
  const [backups, deleted] = [earlier.filter((each) => !each.is_list), decks.filter((each) => each.deleted)];
  const newDeck = h("a.button.primary", { href: "#new" }, phrase("shelf.new_deck"));
  fill(
    byId("view"),
    shown.length && location.hash !== "#new"
      ? [h("div.heading", {}, h("h1", {}, phrase("shelf.your_decks")), newDeck), grid(shown)]
      : welcome(ready, !shown.length, takeFiles, shelf.countries),
    folded(phrase("shelf.backups"), phrase("shelf.about_backups"), backups),
    folded(phrase("shelf.deleted_decks"), phrase("shelf.about_deleted_decks"), deleted),
  );
}

function drawBanners() {
  const dismiss = button("", phrase("page.dismiss"), () => update({ trouble: null }));
  fill(
    byId("banners"),
    store.trouble && banner("fault", store.trouble, doctorOffer(store.trouble), dismiss),
    store.news && banner("note", store.news),
  );
}

/** @param {File[]} files */
async function takeFiles(files) {
  try {
    const sorted = shelf && sortedFiles(files, shelf);
    if (!sorted?.list) throw new Error(sorted?.refusal ?? phrase("dropping.photographs_need_deck"));
    await deckFromList(sorted.list, sorted, "");
  } catch (error) {
    update({ trouble: messageOf(error) });
  }
}

acceptDrops(document.documentElement, takeFiles);
onChange(drawBanners);
addEventListener("hashchange", draw);
// Another tab may have changed the shelf, and Back may show this page from the browser's memory.
addEventListener("focus", load);
addEventListener("pageshow", (event) => event.persisted && location.reload());
load();
