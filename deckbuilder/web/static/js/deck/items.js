// The form for a deck's items and ranking, and the offer to make one of a list's unused column.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { inTurn } from "./changes.js";
import { columnChoice } from "./columns.js";
import { FILLED, help, inputField, openForm } from "./forms.js";
import { attempt, update } from "./store.js";

/** @import {Column} from "./columns.js" */
/**
 * A new item or ranking has no key yet, and one that is typed on each card has no column.
 * @typedef {{key: string, column: string, label: string, unit: string, better: string}} Item
 * @typedef {{key: string, column: string, label: string, levels: string[]}} Ranking
 * @typedef {{items: Item[], ranking: Ranking | null, built_in: Record<string, string>, generation: string,
 *   columns: Column[], limits: Record<string, {fewest: number, most: number}>}} Definition
 */

const LEVEL_ROWS = 6;
const MOST_OFFERS = 4;
const TYPED = "*";
const dismissedKey = `dismissed columns ${location.pathname}`;
/** @type {string[]} */
let dismissed = [];
try {
  dismissed = JSON.parse(localStorage.getItem(dismissedKey) ?? "[]");
} catch {
  // A browser that forbids storage makes the offer again at each visit.
}

/** @param {Column[]} unused */
export const shownColumns = (unused) =>
  unused.filter((each) => !dismissed.includes(each.name)).slice(0, MOST_OFFERS);

/** @param {Column[]} unused */
export function dismissColumns(unused) {
  dismissed = unused.map((each) => each.name);
  update({});
  try {
    localStorage.setItem(dismissedKey, JSON.stringify(dismissed));
  } catch {
    // As above.
  }
}

/** @param {Column[]} columns */
export const columnButtons = (columns) =>
  columns.map((column) => {
    const text = phrase(column.offer === "item" ? "making.as_item" : "making.as_ranking", {
      label: column.label,
    });
    return button(
      "",
      text,
      attempt(() => openItems(column)),
    );
  });

/**
 * @param {Column} [column]
 * @returns {Item}
 */
const newItem = (column) => ({
  key: column?.built_in ?? "",
  column: column?.name ?? "",
  label: column?.label ?? "",
  unit: column?.unit ?? "",
  better: column?.better ?? "more",
});

/**
 * @param {Column} [column]
 * @returns {Ranking}
 */
const newRanking = (column) => ({
  key: "",
  column: column?.name ?? "",
  label: column?.label ?? "",
  levels: column?.levels ?? [],
});

/** @param {Column} [offered] The form opens with this column filled in, for the teacher to confirm. */
export async function openItems(offered) {
  /** @type {Definition} */
  const definition = await ask("api/definition");
  for (const each of [...definition.items, definition.ranking]) {
    const isOwn = each && !(each.key in definition.built_in);
    if (each) each.column = (isOwn && definition.columns.find(({ key }) => key === each.key)?.name) || "";
  }
  if (offered?.offer === "item") definition.items.push(newItem(offered));
  if (offered?.offer === "ranking") definition.ranking = newRanking(offered);
  const [items, ranking] = [itemsEditor(definition), rankingEditor(definition)];
  const dialog = openForm(phrase("making.items"), [items, ranking], phrase("page.save"), () => {
    for (const [name, list] of Object.entries({
      items: definition.items,
      levels: definition.ranking?.levels,
    })) {
      const { fewest, most } = definition.limits[name];
      if (list && (list.length < fewest || list.length > most))
        throw new Error(phrase(`making.how_many_${name}`, { fewest, most }));
    }
    return inTurn(() => ask("api/definition", { items: definition.items, ranking: definition.ranking }));
  });
  if (offered) focusLast(offered.offer === "item" ? items : ranking, "input");
  else dialog.scrollTop = 0;
}

/**
 * @param {HTMLElement} element
 * @param {string} selector
 */
function focusLast(element, selector) {
  const last = [...element.querySelectorAll("li, .ranking")].at(-1);
  /** @type {HTMLElement | null | undefined} */ (last?.querySelector(selector))?.focus();
}

/**
 * A box that writes what is typed into one property of an item or ranking.
 * @param {{label: string, unit?: string}} entry
 * @param {"label" | "unit"} name
 * @param {object} attributes
 */
function boundField(entry, name, attributes) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => {
    entry[name] = event.target.value;
  };
  return inputField(phrase(`making.${name}`), { value: entry[name], oninput, ...attributes });
}

/** @param {Definition} definition */
function itemsEditor({ items, built_in, columns, limits }) {
  const element = h("fieldset", {});

  /**
   * @param {Item} item
   * @param {number} place
   */
  function row(item, place) {
    /**
     * @param {string} sign
     * @param {string} key
     * @param {number | null} to The item's new place, or null to remove it.
     */
    function mover(sign, key, to) {
      const label = phrase(key, { label: built_in[item.key] ?? item.label });
      const disabled = to !== null && (to < 0 || to >= items.length);
      function move() {
        items.splice(place, 1);
        if (to !== null) items.splice(to, 0, item);
        draw();
      }
      return button(".round", sign, move, { "aria-label": label, title: label, "data-key": label, disabled });
    }
    const ways = ["more", "less"].map((way) => [way, phrase(`making.${way}`)]);
    const fields = [
      boundField(item, "label", { maxlength: 40, ...FILLED }),
      boundField(item, "unit", { maxlength: 20 }),
      menu(phrase("making.better"), ways, item.better, (/** @type {string} */ way) => {
        item.better = way;
      }),
      help(item.column ? phrase("making.from_column", { column: item.column }) : phrase("making.typed_help")),
    ];
    return h(
      "li",
      {},
      h("b", {}, String.fromCharCode(65 + place)),
      item.key in built_in ? h("span", {}, built_in[item.key]) : h("div.own", {}, fields),
      mover("↑", "making.move_up", place - 1),
      mover("↓", "making.move_down", place + 1),
      mover("×", "making.remove", null),
    );
  }

  function draw() {
    const isFree = (/** @type {Column} */ column) =>
      !column.key && !column.built_in && !items.some((each) => each.column === column.name);
    /** @type {[string, Item][]} */
    const offers = [];
    for (const column of columns.filter(isFree))
      offers.push([phrase("making.column", { column: columnChoice(column)[1] }), newItem(column)]);
    for (const [key, label] of Object.entries(built_in))
      if (!items.some((each) => each.key === key)) offers.push([label, { ...newItem(), key }]);
    offers.push([phrase("making.typed"), newItem()]);
    function add(/** @type {string} */ place) {
      items.push(offers[Number(place)][1]);
      draw();
      focusLast(element, "input");
    }
    const choices = [["", ""], ...offers.map(([text], place) => [place, text])];
    fill(
      element,
      h("legend", {}, phrase("making.items_heading")),
      h("ol.items", {}, items.map(row)),
      items.length < limits.items.most
        ? menu(phrase("making.add_item"), choices, "", add)
        : help(phrase("making.how_many_items", limits.items)),
    );
  }
  draw();
  return element;
}

/** @param {Definition} definition */
function rankingEditor(definition) {
  const element = h("fieldset", {});
  const stored = definition.ranking;
  const columns = definition.columns.filter((each) => !each.key || each.key === stored?.key);

  /** @param {string} name */
  function choose(name) {
    const fresh = newRanking(columns.find((each) => each.name === name));
    definition.ranking = !name ? null : stored?.column === fresh.column ? stored : fresh;
    draw();
  }

  /** @param {Ranking} ranking */
  function fields(ranking) {
    const oninput = (/** @type {{target: HTMLTextAreaElement}} */ event) => {
      ranking.levels = event.target.value.split("\n").flatMap((line) => line.trim() || []);
    };
    const levels = inputField(
      phrase("making.levels"),
      { rows: LEVEL_ROWS, required: true, oninput },
      "textarea",
    );
    levels.lastChild.value = ranking.levels.join("\n");
    return h("div.pairs.ranking", {}, boundField(ranking, "label", { maxlength: 40, ...FILLED }), levels);
  }

  function draw() {
    const { ranking, generation } = definition;
    const fromColumns = columns.map((each) => [
      each.name,
      phrase("making.column", { column: columnChoice(each)[1] }),
    ]);
    const choices = [["", generation], ...fromColumns, [TYPED, phrase("making.typed")]];
    fill(
      element,
      h("legend", {}, phrase("making.ranking_heading")),
      menu(phrase("making.ranking_help"), choices, ranking ? ranking.column || TYPED : "", choose),
      ranking && fields(ranking),
    );
  }
  draw();
  return element;
}
