// The language menu. The server reads the choice from a cookie, and words the whole page by it.

const TEN_YEARS_IN_SECONDS = 315_360_000;
const menu = /** @type {HTMLSelectElement} */ (document.getElementById("language"));

menu.addEventListener("change", () => {
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no Cookie Store.
  document.cookie = `deckbuilder-language=${menu.value}; path=/; max-age=${TEN_YEARS_IN_SECONDS}; samesite=lax`;
  location.reload();
});
