// A form for any group of deck.toml's settings. The server describes each field, and a change is saved at once.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { inTurn, messageOf } from "./changes.js";
import { upload } from "./dropping.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} help
 * @property {"choice" | "number" | "string" | "file"} kind
 * @property {string} value
 * @property {[string, string][]} choices
 * @property {string[]} endings The kinds of file that it takes.
 * @property {boolean} takes_other Whether a value that is not among the choices may be typed.
 */

const OTHER = "*";

/** @param {string} number */
const inPageNotation = (number) => number.replace(".", phrase("common.decimal"));

/**
 * Stores settings as one entry in the history. An empty value restores a setting's default.
 * @param {Record<string, string>} values
 */
export const saveSettings = (values) => inTurn(() => ask("api/settings", values));

/**
 * Call `update` when the view opens and whenever the deck changes.
 * @param {string[]} keys
 * @param {{help?: boolean}} [options] With `help: false`, descriptions show only as tooltips.
 */
export function settingsForm(keys, { help: showsHelp = true } = {}) {
  const controls = keys.map((key) => settingControl(key, showsHelp));
  const query = new URLSearchParams(keys.map((key) => ["key", key]));
  let latest = 0;
  async function update() {
    const number = ++latest;
    // The page itself says when the server is gone.
    const fields = await ask(`api/settings?${query}`).catch(() => null);
    if (fields && number === latest) for (const each of controls) each.show(fields[each.key]);
  }
  const elements = controls.map((each) => each.element);
  return { element: h("div.settings", {}, elements), update };
}

/**
 * @param {string} key
 * @param {boolean} showsHelp
 */
function settingControl(key, showsHelp) {
  const element = h("div.setting", { "data-setting": key });
  const refusal = h("p.refusal", { role: "alert" });
  let drawn = "";

  /** @param {() => Promise<unknown>} change */
  async function attempt(change) {
    fill(refusal);
    await change().catch((error) => fill(refusal, messageOf(error)));
  }

  /** @param {string} value */
  const save = (value) => attempt(() => saveSettings({ [key]: value }));

  /** @param {Field} field */
  function control(field) {
    /** @param {File} file */
    const send = (file) => attempt(() => inTurn(() => upload(`api/upload/setting/${key}`, file)));
    if (field.kind === "file")
      return fileField(field.label, field.value, field.endings, send, () => save(""));
    if (field.kind === "number") return textField(field.label, inPageNotation(field.value), save);
    if (field.kind !== "choice") return textField(field.label, field.value, save);
    const choices = field.takes_other ? [...field.choices, [OTHER, phrase("settings.other")]] : field.choices;
    const other = h("div", {});
    return [
      menu(field.label, choices, field.value, (/** @type {string} */ value) => {
        fill(other, value === OTHER && textField(field.help, "", save));
        return value === OTHER ? other.querySelector("input")?.focus() : save(value);
      }),
      other,
    ];
  }

  /** @param {Field} field */
  function show(field) {
    // A field that has not changed is left alone, since she may be typing in it.
    if (drawn === JSON.stringify(field)) return;
    drawn = JSON.stringify(field);
    element.title = showsHelp ? "" : field.help;
    fill(element, control(field), showsHelp && help(field.help), refusal);
  }
  return { key, element, show };
}

/**
 * A labelled box for text or a number. A browser's own number box would drop a decimal comma.
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} change
 */
export function textField(label, value, change) {
  const input = h("input", {
    value,
    autocomplete: "off",
    "data-key": label,
    onchange: () => change(input.value),
  });
  return h("label.field", {}, h("span", {}, label), input);
}

/**
 * A labelled button that chooses a file, with the name of the present one and a button that removes it.
 * @param {string} label
 * @param {string} name
 * @param {string[]} endings
 * @param {(file: File) => unknown} choose
 * @param {() => unknown} remove
 */
export function fileField(label, name, endings, choose, remove) {
  const input = h("input", { type: "file", hidden: true, accept: endings.join() });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) choose(file);
  });
  const buttons = [
    button(".small", phrase("settings.choose_file"), () => input.click(), { "data-key": label }),
    name && [h("span", {}, name.split("/").at(-1)), button(".plain", phrase("settings.remove_file"), remove)],
  ];
  const row = h("div.file", {}, buttons);
  return h("div.field", { role: "group", "aria-label": label }, h("span", {}, label), input, row);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function switchField(label, checked, change) {
  const onchange = () => change(input.checked);
  const input = h("input", { type: "checkbox", checked, onchange, "data-key": label });
  return h("label.switch", {}, input, label);
}

/**
 * Rarer choices, which show once their heading is pressed.
 * @param {string} heading
 * @param {unknown[]} content
 */
export const foldedSection = (heading, ...content) =>
  h("details.folded", {}, h("summary", {}, heading), h("div", {}, content));

/** @param {string} text */
export const help = (text) => h("p.help", {}, text);
