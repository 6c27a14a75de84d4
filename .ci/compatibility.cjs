// Reports what the given scripts, styles and pages use that a browser in .browserslistrc lacks.
// ESLint and Stylelint read the files, with lists of forbidden names made from MDN's compatibility data.

const { readFileSync } = require("node:fs");
const { extname } = require("node:path");
const data = require("@mdn/browser-compat-data");
const browserslist = require("browserslist");
const { Linter } = require("eslint");
const stylelint = require("stylelint");

const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
// MDN files these units by family.
const withAxes = (prefix) => ["w", "h", "i", "b", "min", "max"].map((axis) => prefix + axis);
const UNITS = {
  container_query_length_units: withAxes("cq"),
  viewport_percentage_units_dynamic: withAxes("dv"),
  viewport_percentage_units_large: withAxes("lv"),
  viewport_percentage_units_small: withAxes("sv"),
};
const GROUPING_RULES = ["container", "media", "supports"];
// A page loses nothing where these are ignored. Safari takes user-select with its -webkit- prefix.
const HARMLESS = ["autocapitalize", "autofocus", "cursor", "resize", "user-select"];
// Here the page works without the attribute: the styles show its panel where popovers are unknown.
const WITH_FALLBACK = ["deckbuilder/web/static/frame.html popover"];
// The pages' own names, which some browser also gives to something else.
const OWN_NAMES = ["hand", "number", "turn"];

// Each run first shows that it catches these. Drop one when the list of browsers outgrows it.
const TOO_NEW = {
  "sample.js": [
    "panel.togglePopover(true);",
    "list.toSorted();",
    "Object.groupBy(list, key);",
    "new CompressionStream(format);",
    "/(?<=a)b/.test(text);",
    "/[a--b]/v.test(text);",
    'h("div", { popover: true });',
  ],
  "sample.css": [
    "a { color: color-mix(in srgb, red, blue); }",
    "a { & b { color: red; } }",
    "a { text-wrap: balance; }",
    "a { height: 2lh; }",
    "a { justify-content: safe center; }",
    "a:popover-open { color: red; }",
    "@media (width > 900px) { a { color: red; } }",
    "@starting-style { a { color: red; } }",
  ],
  "sample.html": ["<div popover></div>", "<search></search>"],
};

const targets = browserslist(undefined, { path: __dirname }).map((browser) => browser.split(" "));
const compareVersions = new Intl.Collator("en", { numeric: true }).compare;

/** Whether every listed browser has the feature, without a prefix or a flag. */
function isSupported({ __compat }) {
  return targets.every(([browser, versions]) => {
    const version = versions.split("-")[0];
    return [__compat.support[MDN_NAMES[browser] ?? browser] ?? []].flat().some((statement) => {
      const { version_added: added, version_removed: removed } = statement;
      if (!added || statement.prefix || statement.alternative_name || statement.flags) return false;
      const isAdded = compareVersions(added.replace(/^≤|\.0$/g, ""), version) <= 0;
      return isAdded && !(removed && compareVersions(removed, version) <= 0);
    });
  });
}

/** Returns [name, feature] for each feature directly under a node of MDN's data. */
function children(node) {
  return Object.entries(node)
    .filter(([, child]) => child.__compat)
    .map(([name, child]) => [name.replace(/_static$/, ""), child]);
}

/** Returns the names under which nothing is supported. A name alone does not tell whose member it is. */
function unsupportedNames(features) {
  const supported = features.filter(([, feature]) => isSupported(feature)).map(([name]) => name);
  const allowed = new Set([...supported, ...HARMLESS]);
  return [...new Set(features.map(([name]) => name))].filter((name) => !allowed.has(name));
}

const members = (interfaces) => interfaces.flatMap(([, feature]) => children(feature));
const interfaces = [...children(data.api), ...children(data.javascript.builtins)];
const elements = children(data.html.elements);
const attributes = unsupportedNames([...children(data.html.global_attributes), ...members(elements)]);
const tags = unsupportedNames(elements);

function scriptRules() {
  const usable = interfaces.filter(([, feature]) => isSupported(feature));
  const anyOf = (names) =>
    `/^(${names.filter((name) => /^\w+$/.test(name) && !OWN_NAMES.includes(name)).join("|")})$/`;
  // `thing.method?.()` is how a script asks first.
  const used = "MemberExpression[computed=false]:not(CallExpression[optional=true] > .callee)";
  const selectors = [
    `${used}[property.name=${anyOf(unsupportedNames(members(usable)))}]`,
    ...usable.flatMap(([name, feature]) => {
      const object = ["Document", "Navigator", "Window"].includes(name) ? name.toLowerCase() : name;
      const missing = unsupportedNames(children(feature));
      return missing.length ? `${used}[object.name="${object}"][property.name=${anyOf(missing)}]` : [];
    }),
    // The pages build their elements with h(tag, attributes).
    `CallExpression[callee.name="h"] > Literal:first-child[value=/^(${tags.join("|")})(\\.|$)/]`,
    `CallExpression[callee.name="h"] > ObjectExpression > Property[key.name=${anyOf(attributes)}]`,
  ];
  const { classes, regular_expressions: patterns } = data.javascript;
  if (!isSupported(classes.static.initialization_blocks)) selectors.push("StaticBlock");
  if (!isSupported(patterns.lookbehind_assertion)) {
    const lookbehind = String.raw`/\(\?<[=!]/`;
    selectors.push(`Literal[raw=${lookbehind}]`, `TemplateElement[value.raw=${lookbehind}]`);
  }
  return {
    "no-restricted-globals": ["error", ...unsupportedNames([...interfaces, ...children(data.api.Window)])],
    "no-restricted-syntax": ["error", ...selectors.map((selector) => ({ selector, message: "Too new:" }))],
  };
}

function styleRules() {
  const { types, selectors, properties } = data.css;
  const asWord = (value) => new RegExp(`(^|\\s)${value}(\\s|$)`);
  const values = children(properties)
    .filter(([name]) => !HARMLESS.includes(name))
    .map(([name, property]) => [name, unsupportedNames(children(property)).map(asWord)]);
  const lists = {
    "at-rule-disallowed-list": unsupportedNames(children(data.css["at-rules"])),
    "declaration-property-value-disallowed-list": Object.fromEntries(values),
    "function-disallowed-list": unsupportedNames([...children(types), ...members(children(types))]),
    "media-feature-name-disallowed-list": unsupportedNames(children(data.css["at-rules"].media)),
    "property-disallowed-list": unsupportedNames(children(properties)),
    "selector-pseudo-class-disallowed-list": unsupportedNames(children(selectors)),
    "selector-pseudo-element-disallowed-list": unsupportedNames(children(selectors)),
    "unit-disallowed-list": unsupportedNames(children(types.length)).flatMap((name) => UNITS[name] ?? name),
  };
  const rules = Object.fromEntries(Object.entries(lists).map(([rule, list]) => [rule, [list]]));
  if (!isSupported(selectors.nesting)) rules["max-nesting-depth"] = [0, { ignoreAtRules: GROUPING_RULES }];
  if (!isSupported(data.css["at-rules"].media.range_syntax)) rules["media-feature-range-notation"] = "prefix";
  return rules;
}

// Later syntax does not parse. The browsers have all of this year's but what scriptRules names.
const scriptConfig = { languageOptions: { ecmaVersion: 2022 }, rules: scriptRules() };
const styleConfig = { rules: styleRules() };

function scriptFaults(text) {
  const lines = text.split("\n");
  return new Linter().verify(text, scriptConfig).map(({ line, column, endLine, endColumn, message }) => {
    const code = lines[line - 1].slice(column - 1, endLine === line ? endColumn - 1 : undefined);
    return `${line}: ${message} ${code}`;
  });
}

async function styleFaults(code) {
  const { results } = await stylelint.lint({ code, config: styleConfig, quietDeprecationWarnings: true });
  const [{ warnings, invalidOptionWarnings }] = results;
  if (invalidOptionWarnings.length) throw new Error(invalidOptionWarnings[0].text);
  return warnings.map(({ line, text }) => `${line}: ${text}`);
}

function pageFaults(text, file) {
  const tooNew = new RegExp(
    `<(${tags.join("|")})[\\s>]|(?<=<[^>]*)\\s(${attributes.join("|")})(?=[\\s=>])`,
    "g",
  );
  return [...text.matchAll(tooNew)]
    .map(([, tag, attribute]) => tag ?? attribute)
    .filter((name) => !WITH_FALLBACK.includes(`${file} ${name}`))
    .map((name) => ` Too new: ${name}`);
}

const CHECKS = { ".js": scriptFaults, ".css": styleFaults, ".html": pageFaults };

async function faultsIn(file, text) {
  return (await CHECKS[extname(file)](text, file)).map((fault) => `${file}:${fault}`);
}

async function main(files) {
  const faults = [];
  for (const [file, samples] of Object.entries(TOO_NEW))
    for (const sample of samples)
      if (!(await faultsIn(file, sample)).length) faults.push(`This check no longer catches ${sample}`);
  for (const file of files) faults.push(...(await faultsIn(file, readFileSync(file, "utf8"))));
  for (const fault of faults) console.log(fault);
  process.exitCode = faults.length ? 1 : 0;
}

main(process.argv.slice(2));
