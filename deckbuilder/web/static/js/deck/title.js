// The deck's title, which is changed where it stands.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { deck, inTurn } from "./changes.js";
import { editorAt, openEditor } from "./editor.js";

const KEY = "deck title";

export function titleBox() {
  const element = h("div.title", {});
  function update() {
    const form = editorAt(KEY);
    if (form?.parentElement === element) return;
    const changer = button(".plain", phrase("cards.change_title"), edit, { "data-key": KEY });
    fill(element, form ?? [h("h1", { tabindex: -1, "data-key": "title" }, deck().title), changer]);
  }
  function edit() {
    const entry = {
      label: phrase("editing.title"),
      column: "deck-title",
      typed: deck().title ?? "",
      own: false,
      undo: null,
    };
    const box = openEditor(
      KEY,
      { ...entry, hint: phrase("cards.title_hint") },
      (title) => inTurn(() => ask("api/title", { title })),
      (hadFocus) => {
        update();
        if (hadFocus) element.querySelector("button")?.focus();
      },
    );
    update();
    box.select();
  }
  return { element, update };
}
