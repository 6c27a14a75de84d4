// The Class view, which starts and stops a game on the pupils' own devices.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed, patient } from "./asking.js";
import { banner } from "./banners.js";
import { messageOf } from "./changes.js";
import { attempt, update } from "./store.js";

/**
 * @typedef {{name: string, address: string}} Network
 * @typedef {{title: string, board: string, address: string, code: string, notices: string[]}} RunningClass
 * @typedef {{networks: Network[], running: RunningClass | null}} Hosting
 */

const LOOPBACK = "127.0.0.1";

export function classView() {
  const body = h("div.panel.hosting");
  let chosenAddress = "";

  /** @param {string} address */
  async function start(address) {
    // A browser lets a tab open only during the click.
    const tab = window.open();
    try {
      const deck = decodeURIComponent(location.pathname.split("/")[2]);
      const hosting = await ask("/api/class/start", { deck, address });
      tab?.location.replace(hosting.running.board);
      update({ trouble: null });
      draw(hosting);
    } catch (error) {
      tab?.close();
      await load();
      throw error;
    }
  }

  async function stop() {
    if (await confirmed(phrase("class.stop_question"), phrase("class.stop"), phrase("class.keep_going")))
      draw(await ask("/api/class/stop", {}));
  }

  /** @param {Hosting} hosting */
  function startControls(hosting) {
    const { networks } = hosting;
    const { address } = networks.find(({ address }) => address === chosenAddress) ?? networks[0];
    const options = networks.map(({ name, address }) => [address, `${name} (${address})`]);
    /** @param {string} chosen */
    function choose(chosen) {
      chosenAddress = chosen;
      draw(hosting);
    }
    const onclick = attempt(() => start(address));
    return [
      h("p", {}, phrase("class.about")),
      networks.length === 1 && banner("caution", phrase("class.no_network")),
      banner("note", address === LOOPBACK ? phrase("class.only_here") : phrase("class.others_can_connect")),
      button(".gold.large", phrase("class.start"), onclick, { "data-key": "main" }),
      networks.length > 1 && menu(phrase("class.network"), options, address, choose),
    ];
  }

  /** @param {RunningClass} running */
  function runningControls({ title, board, address, code, notices }) {
    const link = { href: board, target: "_blank", "data-key": "main" };
    return [
      h("p", {}, h("strong", {}, phrase("class.running", { title }))),
      notices.map((notice) => banner("caution", notice)),
      h("p", {}, phrase("class.how_to_join", { address, code })),
      h(
        "div.actions",
        {},
        h("a.button.gold.large", link, phrase("class.show_board")),
        patient(button("", phrase("class.stop"), attempt(stop))),
      ),
    ];
  }

  let drawn = "";
  /** @param {Hosting} hosting */
  function draw(hosting) {
    // Drawing the same again would lose the click that brought the window to the front.
    const before = drawn;
    drawn = JSON.stringify([hosting, chosenAddress]);
    if (drawn !== before)
      fill(body, hosting.running ? runningControls(hosting.running) : startControls(hosting));
  }

  const load = () => ask("/api/class").then(draw, (error) => update({ trouble: messageOf(error) }));
  // The board may have changed the code, and the computer may have joined another network.
  addEventListener("focus", () => body.isConnected && load());
  const heading = h("div.heading", {}, h("h1", {}, phrase("class.heading")));
  return { element: h("section", {}, heading, body), update: load };
}
