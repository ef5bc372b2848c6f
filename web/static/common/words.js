// @ts-check
// Sentences, numbers and lists in this device's language. With no page around it, as under Node, it speaks English.

/** @typedef {Record<string, string | number>} Values */
/** @typedef {Partial<Record<Intl.LDMLPluralRule, string>>} Plurals */
/** @typedef {{ locale: string, sentences: Record<string, string | Plurals> }} Catalogue */

const page = globalThis.document;
/** @type {Catalogue} */
const { locale, sentences } = JSON.parse(
  page?.getElementById("catalogue")?.textContent ?? '{"locale": "en-GB", "sentences": {}}',
);

/** The page's language, such as "de". */
export const language = page?.documentElement.lang || "en";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const pluralRules = new Intl.PluralRules(locale);
const wholeNumbers = new Intl.NumberFormat(locale, { useGrouping: true });

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
export const number = (value, options) =>
  options ? value.toLocaleString(locale, { useGrouping: true, ...options }) : wholeNumbers.format(value);

/** @type {(share: number, decimals?: number) => string} */
export const percent = (share, decimals = 0) =>
  number(share, { style: "percent", minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/**
 * A right-to-left name is fenced off, so that it cannot reorder the words and numbers around it.
 * @type {(text: string) => string}
 */
export const isolated = (text) => (RIGHT_TO_LEFT.test(text) && !text.includes("\u2068") ? `\u2068${text}\u2069` : text);

/** @type {(items: string[], joiner?: "and" | "or") => string} */
export const list = (items, joiner = "and") =>
  new Intl.ListFormat(locale, { type: joiner === "or" ? "disjunction" : "conjunction" }).format(items.map(isolated));

/** Compares two names for `sort`, as the language does. */
export const byName = new Intl.Collator(locale).compare;

/** @type {(wording: string, values: Values) => string} */
const filled = (wording, values) =>
  wording.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : isolated(String(value));
  });

/**
 * say("Bank {points} for {name}", { points, name }). Give the text as a literal, so that it can be extracted.
 * @param {string} id
 * @param {Values} [values]
 */
export function say(id, values = {}) {
  const wording = sentences[id];
  return filled(typeof wording === "string" ? wording : id, values);
}

/**
 * sayCount("{count} die is left.", "{count} dice are left.", 3)
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function sayCount(one, many, count, values = {}) {
  const forms = sentences[one];
  const wording = typeof forms === "object" ? (forms[pluralRules.select(count)] ?? forms.other) : undefined;
  return filled(wording ?? (count === 1 ? one : many), { count, ...values });
}
