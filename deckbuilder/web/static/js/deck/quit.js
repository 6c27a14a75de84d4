// The Quit button of the shelf and of a deck's page.

import { ask } from "../api.js";
import { byId, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed } from "./asking.js";
import { attempt } from "./store.js";

async function quit() {
  const { running } = await ask("/api/class");
  const question = phrase("quit.class_question");
  if (running && !(await confirmed(question, phrase("quit.button"), phrase("class.keep_going")))) return;
  await ask("/api/quit", {});
  const heading = h("h1", { tabindex: -1 }, phrase("quit.stopped"));
  // The style sheet hides everything else.
  document.body.prepend(h("main.goodbye", {}, heading, h("p", {}, phrase("quit.goodbye"))));
  heading.focus();
}

byId("quit")?.addEventListener("click", attempt(quit));
