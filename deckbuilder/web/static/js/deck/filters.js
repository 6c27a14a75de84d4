// Which cards are shown, and in what order.

import { button, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { found } from "./finding.js";

const NONE = { text: "", clade: "", generation: "", item: "", from: "", to: "", doubtful: false };
export const chosen = { ...NONE, sort: "" };

let rangeEnds = [];

export const figureOf = (card, column) => card.figures.find((figure) => figure.column === column);

/** Short words for whatever deserves a look on this card. */
export function flagsOf(card) {
  const flags = [
    card.misprints.length && phrase("cards.print_problem"),
    card.figures?.some((figure) => !figure.known) && phrase("cards.unknown_figure"),
    card.figures?.some((figure) => figure.unconfirmed) && phrase("cards.unconfirmed"),
  ].filter(Boolean);
  return !flags.length && card.checks?.length ? [phrase("cards.check")] : flags;
}

export const isFiltered = () => Object.keys(NONE).some((key) => chosen[key] !== NONE[key]);

export function clearFilters() {
  Object.assign(chosen, NONE);
}

function inRange(card) {
  const strength = figureOf(card, chosen.item)?.strength ?? null;
  const [from, to] = [chosen.from || -Infinity, chosen.to || Infinity].map(Number);
  return strength !== null && Math.min(from, to) <= strength && strength <= Math.max(from, to);
}

function passes(card) {
  return (
    (!chosen.clade || card.clade === chosen.clade) &&
    (!chosen.generation || `${card.generation}` === chosen.generation) &&
    (!chosen.item || inRange(card)) &&
    (!chosen.doubtful || flagsOf(card).length > 0)
  );
}

function order(deck, a, b) {
  if (["name", "clade"].includes(chosen.sort)) return a[chosen.sort].localeCompare(b[chosen.sort]);
  const rank = (card) =>
    (chosen.sort === deck.ranking.column ? card.generation : figureOf(card, chosen.sort)?.strength) ??
    -Number.MAX_SAFE_INTEGER;
  return rank(b) - rank(a);
}

export const shownCards = (deck) =>
  found(deck.cards, chosen.text)
    .filter(passes)
    .sort((a, b) => order(deck, a, b));

/** A menu for a key of `chosen`, which lets go of a choice that the deck no longer has. */
function held(label, options, key, choose) {
  if (!options.some(([value]) => `${value}` === chosen[key])) chosen[key] = "";
  return menu(label, options, chosen[key], choose(key));
}

function rangeMenus(deck, choose) {
  const figures = deck.cards.map((card) => figureOf(card, chosen.item)).filter((figure) => figure?.known);
  // An end of the range stays in its menu when the card that gave it has gone.
  const ends = rangeEnds.filter(([strength]) => [chosen.from, chosen.to].includes(`${strength}`));
  const known = figures.map((figure) => [figure.strength, figure.value]);
  const values = [...new Map([...ends, ...known])].sort(([a], [b]) => a - b);
  rangeEnds = values;
  const end = (label, key, other) => {
    // Where less wins, the strongest comes first, as a range reads from the least.
    const lessWins = ["older", "less"].includes(deck.items[chosen.item].better);
    const options = [["", phrase("cards.any")], ...(lessWins ? [...values].reverse() : values)];
    return held(label, options, lessWins ? other : key, choose);
  };
  return [end(phrase("cards.from"), "from", "to"), end(phrase("cards.to"), "to", "from")];
}

/** The menus. `changed` is called after each choice. */
export function filterMenus(deck, changed) {
  const set = (changes) => {
    Object.assign(chosen, changes);
    changed();
  };
  const choose = (key) => (value) => set({ [key]: value, ...(key === "item" && { from: "", to: "" }) });
  const items = Object.entries(deck.items);
  const sorts = [
    ["", phrase("cards.deck_order")],
    ["name", phrase("cards.name")],
    ...items.map(([key, item]) => [key, phrase(`cards.sort_${item.better}`, { label: item.label })]),
    [deck.ranking.column, phrase("cards.sort_ranking", { label: deck.ranking.label })],
    ["clade", phrase("cards.clade")],
  ];
  const clades = [...new Set(deck.cards.map((card) => card.clade))]
    .sort()
    .map((clade) => [clade, clade]);
  const levels = deck.ranking.levels.map((level, index) => [index + 1, level]);
  const doubtful = deck.cards.filter((card) => flagsOf(card).length).length;
  return [
    held(phrase("cards.sort_by"), sorts, "sort", choose),
    held(phrase("cards.clade"), [["", phrase("cards.all")], ...clades], "clade", choose),
    held(deck.ranking.label, [["", phrase("cards.all")], ...levels, ["null", phrase("cards.unknown")]], "generation", choose),
    held(phrase("cards.item"), [["", phrase("cards.any")], ...items.map(([key, item]) => [key, item.label])], "item", choose),
    chosen.item && rangeMenus(deck, choose),
    (doubtful > 0 || chosen.doubtful) &&
      button(
        ".doubtful",
        phrase("cards.to_check", { count: doubtful }),
        () => set({ doubtful: !chosen.doubtful }),
        {
          "aria-pressed": `${chosen.doubtful}`,
          "data-key": "doubtful",
        },
      ),
  ];
}
