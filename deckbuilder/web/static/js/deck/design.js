// The Design view: the cards' colours, back, logo, font and QR code, beside a card that shows each change.

import { ask } from "../api.js";
import { button, fill, h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { banner } from "./banners.js";
import { deck, inTurn, messageOf } from "./changes.js";
import { upload } from "./dropping.js";
import { fileField, foldedSection, help, saveSettings, switchField } from "./settings.js";

/**
 * @typedef {object} Design
 * @property {Record<string, any>} values These are by their keys in the template, such as "back.colour".
 * @property {Record<string, [string, string][]>} choices
 * @property {Record<string, string[]>} endings
 * @property {{key: string, label: string, card: number}[]} groups
 */

/** The front and the back of one card. */
function livePreview() {
  const [front, back] = [h("img.face", { alt: "" }), h("img.face", { alt: phrase("design.back") })];
  let position = 0;
  /** @type {Record<string, string> | null} */
  let wanted = null;
  let isLoading = false;

  /**
   * Dragging in a colour picker makes many changes, so only the latest is drawn once a picture has loaded.
   * @param {Record<string, string>} changes These are not yet saved.
   */
  async function show(changes = {}, card = position) {
    [wanted, position] = [changes, card];
    if (isLoading) return;
    isLoading = true;
    while (wanted) {
      const [query, { revision, cards = [] }] = [new URLSearchParams(wanted), deck()];
      wanted = null;
      position %= cards.length;
      front.alt = phrase("design.front_picture", { name: cards[position].name });
      front.src = `design/${revision}/${position}.png?${query}`;
      back.src = `design/${revision}/back.png?${query}`;
      await Promise.allSettled([front.decode(), back.decode()]);
    }
    isLoading = false;
  }
  const another = button(".small", phrase("design.next_card"), () => show({}, position + 1));
  return { element: h("div.live-card", {}, front, back, another), show };
}

/**
 * A colour picker, and a box for the colour's code, since a school usually knows that.
 * @param {string} label
 * @param {(colour: string) => unknown} preview
 * @param {(colour: string) => unknown} save
 */
function colourField(label, preview, save) {
  const picker = h("input", { type: "color", "aria-label": label });
  const code = h("input", {
    "aria-label": phrase("design.colour_code", { name: label }),
    spellcheck: "false",
  });
  const refusal = h("p.refusal", { role: "alert" });
  /** @param {string} colour */
  function show(colour) {
    [picker.value, code.value] = [colour, colour];
    fill(refusal);
  }
  picker.addEventListener("input", () => {
    show(picker.value);
    preview(picker.value);
  });
  picker.addEventListener("change", () => save(picker.value));
  code.addEventListener("change", () => {
    const digits = code.value.trim().replace("#", "").toLowerCase();
    if (!/^([0-9a-f]{3}){1,2}$/.test(digits)) return fill(refusal, phrase("design.bad_colour"));
    show(`#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`);
    save(picker.value);
  });
  return {
    element: h("div.field", {}, h("span", {}, label), h("div.colour", {}, picker, code), refusal),
    show,
  };
}

export function designView() {
  const [controls, fault, card] = [h("div.design-controls", {}), h("div", { role: "alert" }), livePreview()];
  /** @type {Design} */
  let design;
  /** @type {Map<string, {value: unknown, show: (value: any) => void}>} */
  const fields = new Map();
  let [latest, drawnGroups] = [0, ""];

  /** @param {() => Promise<unknown>} change */
  async function attempt(change) {
    fill(fault);
    try {
      await change();
    } catch (error) {
      fill(fault, banner("fault", messageOf(error)));
      for (const field of fields.values()) field.show(field.value);
      card.show();
    }
  }

  /** @type {(key: string, value: unknown) => Promise<void>} */
  const save = (key, value) => attempt(() => inTurn(() => ask("api/design", { [key]: String(value) })));

  /** @type {(key: string, label: string, position?: number) => HTMLElement} */
  function colour(key, label, position) {
    const preview = (/** @type {string} */ value) => card.show({ [key]: value }, position);
    const { element, show } = colourField(label, preview, (value) => {
      preview(value);
      save(key, value);
    });
    fields.set(key, { value: null, show });
    return element;
  }

  /** @type {(key: string, draw: (value: any) => unknown) => HTMLElement} */
  function redrawn(key, draw) {
    const element = h("div", {});
    fields.set(key, { value: null, show: (value) => fill(element, draw(value)) });
    return element;
  }

  /** @type {(key: string, label: string) => HTMLElement} */
  const choice = (key, label) =>
    redrawn(key, (value) =>
      menu(label, design.choices[key], value, (/** @type {string} */ to) => save(key, to)),
    );

  /** @type {(key: string, label: string) => HTMLElement} */
  const toggle = (key, label) => redrawn(key, (value) => switchField(label, value, (on) => save(key, on)));

  /** @type {(key: string, label: string) => HTMLElement} */
  function file(key, label) {
    /** @param {File} chosen */
    const send = (chosen) => attempt(() => inTurn(() => upload(`api/upload/design/${key}`, chosen)));
    return redrawn(key, (name) => fileField(label, name, design.endings[key], send, () => save(key, "")));
  }

  /** @param {boolean} isBundled */
  function wayBack(isBundled) {
    const goBack = () => attempt(() => saveSettings({ template: design.values.extends }));
    return (
      !isBundled && [button(".small", phrase("design.plain"), goBack), help(phrase("design.plain_help"))]
    );
  }

  function drawControls() {
    const groups = design.groups.map((group) => colour(group.key, group.label, group.card));
    fill(
      controls,
      h("div", {}, colour("school", phrase("design.school")), help(phrase("design.school_help"))),
      file("logo", phrase("design.logo")),
      choice("extends", phrase("settings.template")),
      toggle("fields.qr.show", phrase("design.qr")),
      h(
        "div",
        {},
        foldedSection(
          phrase("design.back"),
          colour("back.colour", phrase("design.back_colour")),
          h("div", {}, colour("back.accent", phrase("design.accent")), help(phrase("design.accent_help"))),
          choice("back.pattern", phrase("design.pattern")),
          file("back.picture", phrase("design.back_picture")),
          toggle("back.title", phrase("design.back_title")),
          help(phrase("design.sets_help")),
        ),
        foldedSection(
          phrase("design.more_colours"),
          h("div.settings", {}, colour("colours.border", phrase("design.border")), groups),
          help(phrase("design.groups_help")),
        ),
        foldedSection(
          phrase("design.fonts"),
          file("fonts.regular", phrase("design.regular_font")),
          file("fonts.bold", phrase("design.bold_font")),
          help(phrase("design.fonts_help")),
        ),
      ),
      redrawn("is_bundled", wayBack),
    );
  }

  async function update() {
    const number = ++latest;
    // The page itself says when the server is gone.
    const fresh = await ask("api/design").catch(() => null);
    if (!fresh || number !== latest) return;
    design = fresh;
    if (drawnGroups !== JSON.stringify(design.groups)) drawControls();
    drawnGroups = JSON.stringify(design.groups);
    for (const [key, field] of fields) {
      const value = design.values[key] ?? "";
      // A field that has not changed is left alone, since she may be using it.
      if (field.value !== value) field.show(value);
      field.value = value;
    }
    card.show();
  }
  const panel = h("div.panel", {}, h("h1", {}, phrase("design.title")), controls);
  return { element: h("section.designing", {}, panel, h("div.beside", {}, fault, card.element)), update };
}
