// The deck page: chooses the view, and keeps it in step with the files on disk.

import { ask } from "../api.js";
import { byId, fill, pause } from "../dom.js";
import { POLL_MILLISECONDS, showActivity, withProgress } from "./activity.js";
import { balanceView } from "./balance.js";
import { banners } from "./banners.js";
import { cardsView } from "./cards.js";
import { reload } from "./changes.js";
import { classView } from "./class.js";
import { designView } from "./design.js";
import { downloadsView } from "./downloads.js";
import { acceptDrops, takeFiles } from "./dropping.js";
import { historyView } from "./history.js";
import { optionsView } from "./options.js";
import { showNewsOfNewDeck } from "./opening.js";
import { printView } from "./print.js";
import { reviewView } from "./review.js";
import { onChange, store, update } from "./store.js";
import { showLatestChange } from "./undoing.js";
import { welcomeView } from "./welcome.js";

// Each makes {element, update}. A view is updated when it is opened and when the deck changes.
const VIEWS = {
  cards: cardsView,
  design: designView,
  print: printView,
  balance: balanceView,
  review: reviewView,
  downloads: downloadsView,
  history: historyView,
  class: classView,
  options: optionsView,
  new: welcomeView,
};

let open = {};

function draw() {
  fill(byId("banners"), banners());
  if (!store.deck) return;
  showLatestChange();
  const asked = location.hash.slice(1);
  const name = !store.deck.cards && asked !== "history" ? "new" : Object.hasOwn(VIEWS, asked) ? asked : "cards";
  if (open.name !== name) {
    open = { name, view: VIEWS[name]() };
    fill(byId("view"), open.view.element);
    for (const tab of document.querySelectorAll("nav a"))
      tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  if (open.revision !== store.deck.revision) {
    open.revision = store.deck.revision;
    document.title = [store.deck.title, "deckbuilder"].filter(Boolean).join(" · ");
    open.view.update();
  }
}

async function watch() {
  let lost = null;
  while (!document.querySelector(".goodbye")) {
    try {
      const status = await ask("api/status");
      showActivity("deck", status.activities.at(-1));
      if (status.revision !== store.deck?.revision) await withProgress("api/status", reload);
      if (lost && store.trouble === lost) update({ trouble: null });
    } catch (error) {
      showActivity("deck");
      lost = error.message;
      if (store.trouble !== lost) update({ trouble: lost });
    }
    await pause(POLL_MILLISECONDS);
  }
}

acceptDrops(document.documentElement, takeFiles);
onChange(draw);
addEventListener("hashchange", () => update({ news: null, trouble: null }));
showNewsOfNewDeck();
watch();
