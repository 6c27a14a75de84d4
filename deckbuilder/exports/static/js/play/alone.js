// The one-file game as a hosted class serves it, which sends the pupil back once the class's game starts.

import { pause } from "../dom.js";
import { openPage as openGame } from "./one-file.js";

const LOOK_MILLISECONDS = 2000;

export async function openPage() {
  openGame();
  for (;;) {
    await pause(LOOK_MILLISECONDS);
    // The host redirects this address while any table is playing.
    const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (reply?.redirected) return location.replace("/");
  }
}
