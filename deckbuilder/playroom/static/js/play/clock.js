// Shows the time that the table says is left, running down between its answers.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "./words.js";

export function minutesAndSeconds(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/** A table that sends news by itself gives `mostSilence`, the milliseconds after which it is taken to be off. */
export function newClock(mostSilence = Infinity) {
  const face = h("span");
  const element = h(
    "div.clock",
    { role: "timer", "aria-label": phrase("time_left"), hidden: true },
    icon("clock"),
    face,
  );
  let [endsAt, stopsAt, atZero, left] = [0, 0, "", Infinity];

  function tick() {
    // A clock that has run ahead waits for the table's, and never jumps back.
    left = Math.min(left, Math.max(0, Math.ceil((endsAt - Math.min(stopsAt, performance.now())) / 1000)));
    face.textContent = left ? minutesAndSeconds(left) : atZero;
    element.classList.toggle("urgent", left < 60);
    element.classList.toggle("in-words", !left);
  }
  function set(state) {
    element.hidden = state.seconds_left === null;
    endsAt = performance.now() + state.seconds_left * 1000;
    stopsAt = performance.now() + (state.outcome || state.only_bots_left || state.paused ? 0 : mostSilence);
    const betweenRounds = state.reveal || state.outcome || (state.phase === "pass" && !state.item);
    atZero = phrase(betweenRounds ? "time_is_up" : "last_round");
    tick();
  }
  const ticking = setInterval(tick, 250);
  const hold = () => (stopsAt = Math.min(stopsAt, performance.now()));
  return { element, set, hold, stop: () => clearInterval(ticking) };
}
