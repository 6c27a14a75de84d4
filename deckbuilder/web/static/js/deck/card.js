// One card opened: where each figure came from, and the way to change it.

import { ask } from "../api.js";
import { button, byId, byKey, capitalised, fill, h, link, menu } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { confirmed, patient, show } from "./asking.js";
import { banner } from "./banners.js";
import { changeList, completeDecksWith, deck, rowOf, undo } from "./changes.js";
import { acceptDrops, chooser, setPicture } from "./dropping.js";
import { editorAt, openEditor } from "./editor.js";
import { Slots, arrange } from "./slots.js";
import { attempt, canEdit, onChange, store, update } from "./store.js";

const PAPER_HINT = phrase("editing.paper_hint");
const DOI = /10\.[0-9.]{4,}(\/|%2F)/i;

const dialog = byId("card");
let open = { id: null };

// A new title gives an Event card a new id, as a new species does any other.
const openedCard = ({ cards } = store.deck) =>
  cards?.find((each) => each.id === open.id) ?? (open.retitlings && cards?.find((each) => each.row === open.row));
const isEditable = (card) => canEdit() && card.row !== null;

export function openCard(id) {
  const [title, face, details] = [h("h2", { id: "card-title" }), h("img.face"), h("div.details")];
  open = { id, title, face, details, slots: new Slots(), refusal: null, retitlings: 0 };
  fill(
    dialog,
    h("div.bar", {}, title, closer(dialog)),
    h("div.opened", { "--aspect": store.deck.aspect }, face, details),
  );
  draw();
  show(dialog);
  addDetails(store.deck).then(() => dialog.open && draw());
}

/** A deck has only a summary of each card. This gives the opened one the rest. */
async function addDetails(deck) {
  const card = dialog.open && openedCard(deck);
  if (!card || card.words) return deck;
  await ask(`api/card?id=${encodeURIComponent(card.id)}`).then((details) => Object.assign(card, details), refuse);
  // Another card may have been opened in the meantime.
  return openedCard(deck) === card ? deck : addDetails(deck);
}

function refuse(error) {
  if (!dialog.open) return update({ trouble: error.message });
  open.refusal = error.message;
  draw();
  dialog.scrollTop = 0;
}

function draw() {
  const card = openedCard();
  if (!card) return dialog.close();
  Object.assign(open, { id: card.id, row: card.row });
  const { slots, refusal } = open;
  const editable = isEditable(card);
  const scientific = card.scientific_name !== card.name && card.scientific_name;
  fill(open.title, card.name, " ", scientific && h("i", {}, scientific));
  Object.assign(open.face, { src: card.picture, alt: card.text });
  if (!card.words) return arrange(open.details, refusal ? [banner("fault", refusal)] : []);
  const rows = (entries) => entries.map((entry) => row(card, entry, entry, () => valueOf(entry)));
  const isShownBelow = (text) => card.candidates.some((each) => text.includes(each.reason));
  const cautions = [...card.misprints.map(capitalised), ...card.checks.filter((text) => !isShownBelow(text))];
  arrange(open.details, [
    slots.draw(" cautions", "div", [cautions, refusal], () => [
      cautions.map((text) => banner("caution", text)),
      refusal && h("div", { role: "alert" }, banner("fault", refusal)),
    ]),
    ...rows(card.figures.slice(0, 1)),
    ...(card.paper ? [paperRow(card)] : []),
    ...rows([...card.figures.slice(1), ...card.words]),
    ...(editable && card.photographs.length ? [photographRow(card)] : []),
    slots.draw(" credit", "p.quiet", card.credit, () => card.credit && [phrase("editing.picture"), " ", link(card.credit.text, card.credit.url)]),
    slots.draw(" actions", "div.actions", [card.links, editable], () => [
      card.links.map((each) => link(each.text, each.url)),
      editable && chooser(".small", phrase("editing.use_my_photograph"), takePicture, { accept: deck().picture_endings.join() }),
      editable && button(".danger.small", phrase("editing.remove_from_deck"), attempt(remove, refuse)),
    ]),
  ]);
}

export function closer(box) {
  return button(".round", icon("cross"), () => box.close(), { "aria-label": phrase("page.close"), "data-key": "close" });
}

const englishDetail = (text) =>
  text && h("details.source", {}, h("summary", {}, phrase("editing.in_english")), h("p", { lang: "en" }, text));

function valueOf({ column, value, typed, strength, known, unconfirmed, source }) {
  // In the card's notation, in which it will also be typed.
  const text = typeof strength === "number" && column !== "first_publication" ? typed : value;
  return h(
    "div",
    {},
    h(known === undefined ? "p" : "p.figure", {}, text || phrase("editing.no_value"), unconfirmed && h("span.flag", {}, phrase("cards.unconfirmed"))),
    source && h("p.source", {}, link(source.text, source.url), source.note && `. ${source.note}`),
    englishDetail(source?.detail),
  );
}

function followRow(column, saving) {
  if (column !== "title" && column !== "species") return saving;
  const opened = open;
  opened.retitlings += 1;
  return saving.finally(() => (opened.retitlings -= 1));
}

function row(card, entry, shows, content) {
  const { label, column, heading = label } = entry;
  const key = `${card.id} ${column}`;
  const [form, editable] = [editorAt(key), isEditable(card)];
  function save(text, then) {
    const cells = { [column === "pmid" && DOI.test(text) ? "doi" : column]: text };
    return followRow(column, changeList("cells", () => ({ row: rowOf(card), cells }), then));
  }
  function closed(hadFocus) {
    if (!dialog.open) return;
    draw();
    if (hadFocus) byKey(`change ${column}`, dialog)?.focus();
  }
  function edit() {
    const box = openEditor(key, { hint: deck().hints[column], ...entry }, save, closed);
    draw();
    box.focus();
    box.form.scrollIntoView({ block: "nearest" });
  }
  const undoIt = () => followRow(column, undo(entry.undo));
  const doubted = card.candidates.filter((each) => (each.column === "doi" ? "pmid" : each.column) === column);
  const element = open.slots.draw(column, "div.entry", form ?? [card.id, shows, doubted, editable], () => [
    h("h3", {}, heading),
    form ?? [
      h("div", {}, content(), doubted.map((each) => doubtedValue(card, each))),
      editable &&
        h(
          "div.actions",
          {},
          entry.undo && patient(button(".plain", phrase("editing.undo_my_change"), attempt(undoIt, refuse))),
          button(".small", phrase("editing.change"), edit, {
            "data-key": `change ${column}`,
            "aria-label": phrase("editing.change_this", { label: heading.toLowerCase() }),
          }),
        ),
    ],
  ]);
  element.classList.toggle("doubt", entry.known === false || Boolean(entry.unconfirmed));
  return element;
}

function doubtedValue(card, { column, cell, printed, reason, detail, source, paper }) {
  const accept = () => changeList("cells", () => ({ row: rowOf(card), cells: { [column]: cell } }));
  return h(
    "div.runner-up",
    {},
    h("p", {}, phrase("editing.in_doubt"), " ", h("b", { lang: paper && "en" }, printed)),
    h("p.source", {}, reason, " ", source && link(source.text, source.url)),
    englishDetail(detail),
    isEditable(card) && button(".small", phrase("editing.print_anyway"), attempt(accept, refuse), { "aria-label": `${phrase("editing.print_anyway")}: ${printed}` }),
  );
}

function paperRow(card) {
  const { paper } = card;
  const use = ({ cells }) => attempt(() => changeList("cells", () => ({ row: rowOf(card), cells })), refuse);
  const choose = (each, selector, label) => isEditable(card) && each.cells && button(selector, label, use(each));
  const cite = (each) => h("p", { lang: each.citation && "en" }, link(each.citation ?? phrase("editing.no_citation"), each.url));
  const about = () =>
    h(
      "div.paper",
      {},
      cite(paper),
      !paper.confirmed && choose(paper, ".primary.small", [icon("tick"), phrase("editing.confirm_paper")]),
    );
  const entry = { heading: phrase("editing.paper"), label: phrase("editing.paper_id"), column: "pmid", typed: "", hint: PAPER_HINT };
  return row(card, { ...entry, own: paper.own, undo: paper.undo, unconfirmed: !paper.confirmed }, paper, about);
}

function photographRow(card) {
  const [{ photographs }, { cards }] = [card, deck()];
  const own = photographs.find((each) => each.cards.includes(card.id));
  function label(each) {
    const holder = each !== own && cards.find((other) => each.cards.includes(other.id));
    return holder ? phrase("editing.photograph_on_card", { file: each.name, card: holder.name }) : each.name;
  }
  const free = (each) => each === own || !each.cards.length;
  const ordered = [...photographs.filter(free), ...photographs.filter((each) => !free(each))];
  const choose = (name) => changeList("picture", () => ({ row: rowOf(card), name })).catch(refuse);
  return open.slots.draw(" photograph", "div.entry.photograph", [card.id, photographs, open.refusal], () => [
    h("h3", {}, phrase("editing.photograph")),
    menu(phrase("editing.file"), [["", phrase("editing.no_photograph")], ...ordered.map((each) => [each.cell, label(each)])], own?.cell ?? "", choose),
  ]);
}

function takePicture([file]) {
  setPicture(openedCard(), file).catch(refuse);
}

async function remove() {
  const card = openedCard();
  if (!(await confirmed(phrase("editing.confirm_removal", { name: card.name }), phrase("editing.yes_remove"), phrase("page.keep_it")))) return;
  await changeList("remove", () => ({ row: rowOf(card) }));
  if (open.id === card.id) dialog.close();
}

completeDecksWith(addDetails);
acceptDrops(dialog, takePicture);
onChange((changes) => {
  if (!dialog.open) return;
  if (changes.deck) open.refusal = null;
  draw();
});
dialog.addEventListener("close", () => (byKey(`card ${open.id}`) ?? byKey("title"))?.focus());
