// Draws the faces that exports/game_faces.py stored, each as an SVG picture when a screen first asks for it.
// The shapes are those of printing/shapes.py. Letters are drawn as outlines, so no one's words enter the markup.

/** @import { Exported } from "./exported.js" */

/**
 * @typedef {object} StoredFaces
 * @property {[number, number]} size The card's width and height in millimetres.
 * @property {Shape[]} parts
 * @property {Record<string, {em: number, letters: Record<string, [advance: number, path: string]>}>} fonts
 *
 * @typedef {number | [kind: string, ...fields: unknown[]]} Shape A number stands for that part.
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 * @typedef {string | null} Paint
 * @typedef {[box: Box, fill: Paint, line: Paint, lineWidth: number, radius: number]} Rect
 */

const POINT = 25.4 / 72;
const PDF_STEP = /([-\d. ]*)([a-zA-Z]+\*?)/g;
const PDF_CAPS = ["butt", "round", "square"];
const PDF_JOINS = ["miter", "round", "bevel"];

/**
 * Gives the back and each face the address of its picture, in place of the number of its part.
 * @param {Exported} exported
 */
export function attachPictures({ faces, cards, lobby }) {
  lobby.deck.back = addressOf(faces, Number(lobby.deck.back));
  for (const face of cards.flatMap(({ front, concealed }) => (concealed ? [front, concealed] : [front]))) {
    const part = Number(face.picture);
    let address = "";
    Object.defineProperty(face, "picture", { get: () => (address ||= addressOf(faces, part)) });
  }
}

/**
 * @param {StoredFaces} faces
 * @param {number} part
 */
function addressOf({ size: [width, height], parts, fonts }, part) {
  let clips = 0;

  /**
   * @param {string} outline
   * @param {string} content
   */
  function clipped(outline, content) {
    const id = `clip${clips++}`;
    return `<clipPath id="${id}"><path d="${outline}"/></clipPath><g clip-path="url(#${id})">${content}</g>`;
  }

  /** @type {Record<string, (...fields: never[]) => string>} */
  const painters = {
    Rect: rect,
    Lines: lines,
    Bitmap: bitmap,
    Drawing: (/** @type {[string, Paint, Paint][]} */ figures) => figures.map(figure).join(""),
    /** @type {(box: Box, area: Box, drawing: Shape) => string} */
    Vector([x, y, across], [left, top, inkWidth], drawing) {
      const place = `translate(${x} ${y}) scale(${across / inkWidth}) translate(${-left} ${-top})`;
      return `<g transform="${place}">${drawn(drawing)}</g>`;
    },
    /** @type {(outline: Rect, shapes: Shape[]) => string} */
    Clipped: ([box, , , , radius], shapes) => clipped(outlineOf(box, radius), shapes.map(drawn).join("")),
    /** @type {(shapes: Shape[], x: number, y: number, turn: number, scale: number, clip: Box | null) => string} */
    Group(shapes, x, y, turn, scale, clip) {
      const place = `translate(${x} ${y}) rotate(${turn}) scale(${scale})`;
      const group = `<g transform="${place}">${shapes.map(drawn).join("")}</g>`;
      return clip ? clipped(outlineOf(clip, 0), group) : group;
    },
    /** @type {(runs: string[][], x: number, y: number, size: number, colour: string, tracking: number) => string} */
    Text(runs, x, y, size, colour, tracking) {
      let markup = "";
      let ems = 0;
      for (const [name, run] of runs) {
        const { em, letters } = fonts[name];
        const scale = (size * POINT) / em;
        markup += `<g fill="${colour}" transform="matrix(${scale} 0 0 ${-scale} ${x} ${y})">`;
        for (const letter of run) {
          const [advance, path] = letters[letter];
          if (path) markup += `<path transform="translate(${Math.round(ems * em)})" d="${path}"/>`;
          ems += advance / em + tracking;
        }
        markup += "</g>";
      }
      return markup;
    },
  };

  /**
   * @param {Shape} shape
   * @returns {string}
   */
  function drawn(shape) {
    if (typeof shape === "number") return drawn(parts[shape]);
    const [kind, ...fields] = shape;
    return painters[kind](.../** @type {never[]} */ (fields));
  }

  const frame = `width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${frame} preserveAspectRatio="none">${drawn(part)}</svg>`;
  return `data:image/svg+xml,${svg.replaceAll("#", "%23")}`;
}

/** @type {(fill: Paint, stroke: Paint) => string} */
const painted = (fill, stroke) => `fill="${fill ?? "none"}" stroke="${stroke ?? "none"}"`;

/** @param {Rect} fields */
function rect(...[box, fill, line, lineWidth, radius]) {
  return `<path ${painted(fill, line)} stroke-width="${lineWidth}" d="${outlineOf(box, radius)}"/>`;
}

/** @type {(box: Box, radius: number) => string} */
function outlineOf([x, y, width, height], radius) {
  const r = Math.max(0, Math.min(radius, width / 2, height / 2));
  const [right, bottom, arc] = [x + width, y + height, `a${r} ${r} 0 0 1`];
  return (
    `M${x + r} ${y}H${right - r}${arc} ${r} ${r}V${bottom - r}${arc} ${-r} ${r}` +
    `H${x + r}${arc} ${-r} ${-r}V${y + r}${arc} ${r} ${-r}Z`
  );
}

/** @type {(paths: number[][][], colour: string, width: number, rounded: boolean, dash: number) => string} */
function lines(paths, colour, width, rounded, dash) {
  const ends = rounded ? 'stroke-linecap="round" stroke-linejoin="round"' : "";
  const pen = `${painted(null, colour)} stroke-width="${width}" stroke-dasharray="${dash || "none"}" ${ends}`;
  return `<path ${pen} d="${paths.map((points) => `M${points.join(" ")}`).join("")}"/>`;
}

/** @type {(box: Box, address: string) => string} */
function bitmap([x, y, width, height], address) {
  const place = `x="${x}" y="${y}" width="${width}" height="${height}"`;
  return `<image ${place} preserveAspectRatio="none" href="${address}"/>`;
}

/**
 * Turns one path of a pictogram, which pictures/pictogram_svg.py wrote in PDF's operators, back into SVG.
 * @param {[operators: string, fill: Paint, stroke: Paint]} fields
 */
function figure([operators, fill, stroke]) {
  let path = "";
  let style = painted(fill, stroke);
  for (const [, numbers, operator] of operators.matchAll(PDF_STEP)) {
    if (["m", "l", "c"].includes(operator)) path += operator.toUpperCase() + numbers;
    else if (operator === "h") path += "Z";
    else if (operator === "cm") style += ` transform="matrix(${numbers})"`;
    else if (operator === "w") style += ` stroke-width="${Number(numbers)}"`;
    else if (operator === "J") style += ` stroke-linecap="${PDF_CAPS[Number(numbers)]}"`;
    else if (operator === "j") style += ` stroke-linejoin="${PDF_JOINS[Number(numbers)]}"`;
    else if (operator === "M") style += ` stroke-miterlimit="${Number(numbers)}"`;
    else if (operator.endsWith("*")) style += ' fill-rule="evenodd"';
  }
  return `<path ${style} d="${path}"/>`;
}
