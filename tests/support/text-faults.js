// @ts-check
// Run in a page that is in the pseudo-language. Gives what a reader of a real translation would trip over.

const SLACK_PX = 2;
const NEVER_TRANSLATED = "script, style, code, kbd, [translate=no], .brand, .code, .address";
const NOT_WORDS = /farklecam|\w+:\/\/\S*/g;
// Wide tables scroll on purpose, and can be reached by keyboard for it.
const MAY_SCROLL = "[tabindex]:has(> table)";

/** @type {(text: string, element: Element) => boolean} */
const isEnglish = (text, element) => /[A-Za-z]{2}/.test(text.replace(NOT_WORDS, "")) && !element.closest(NEVER_TRANSLATED);

/** @type {(node: Text, from?: number, to?: number) => Range} */
function rangeOf(node, from = 0, to = node.length) {
  const range = document.createRange();
  range.setStart(node, from);
  range.setEnd(node, to);
  return range;
}

/** @type {(node: Text, mayBeShortened: boolean) => boolean} */
function isClipped(node, mayBeShortened) {
  const range = rangeOf(node);
  const [text, [line]] = [range.getBoundingClientRect(), range.getClientRects()];
  for (let box = node.parentElement; box && line; box = box.parentElement) {
    const { overflowX, overflowY, textOverflow, webkitLineClamp } = getComputedStyle(box);
    const endsInEllipsis = textOverflow === "ellipsis" || webkitLineClamp !== "none";
    if (/auto|scroll/.test(overflowX + overflowY) || (mayBeShortened && endsInEllipsis)) return false;
    if (overflowX === "visible" && !box.matches("button, .button")) continue;
    const edge = box.getBoundingClientRect();
    // Letters overhang a tight line, so only half a line or more counts as cut off.
    const below = text.bottom - edge.bottom - line.height / 2;
    if (Math.max(edge.left - text.left, text.right - edge.right, below) > SLACK_PX) return true;
  }
  return false;
}

/** @type {(node: Text) => string[]} The pseudo-language's words that are split over two lines. */
function brokenWords(node) {
  const linesOf = (/** @type {Range} */ range) => new Set([...range.getClientRects()].map(({ top }) => top)).size;
  return [...node.data.matchAll(/\p{Script=Latin}+/gu)]
    .filter(({ 0: word, index }) => linesOf(rangeOf(node, index, index + word.length)) > 1)
    .map(([word]) => word);
}

/** @type {(field: HTMLInputElement) => boolean} */
function isPlaceholderClipped(field) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(field, "::placeholder");
  const { paddingLeft, paddingRight } = getComputedStyle(field);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  return pen.measureText(field.placeholder).width > room + SLACK_PX;
}

/** @type {(names: string[], longName: string) => string[]} A name, or a label with the long one, may end in an ellipsis. */
export function textFaults(names, longName) {
  const faults = new Set();
  const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = /** @type {Text} */ (texts.currentNode);
    const [text, element] = [node.data.trim(), /** @type {Element} */ (node.parentElement)];
    if (isEnglish(text, element)) faults.add(`English: ${text}`);
    if (!text || !element.checkVisibility() || element.closest(".spoken-only, select")) continue;
    if (isClipped(node, names.includes(text) || text.includes(longName))) faults.add(`Clipped: ${text}`);
    const mayBreak = element.closest(NEVER_TRANSLATED) || getComputedStyle(element).hyphens === "auto";
    for (const word of mayBreak ? [] : brokenWords(node)) faults.add(`Broken word: ${word}`);
  }
  for (const element of document.querySelectorAll("*")) {
    for (const name of ["aria-label", "alt", "placeholder", "title"]) {
      const text = element.getAttribute(name) ?? "";
      if (isEnglish(text, element)) faults.add(`English: ${text}`);
    }
    if (!element.checkVisibility()) continue;
    if (element instanceof HTMLInputElement && !element.placeholder.includes(longName) && element.placeholder)
      if (isPlaceholderClipped(element)) faults.add(`Clipped: ${element.placeholder}`);
    const scrolls = element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflowX);
    if (scrolls && element.scrollWidth > element.clientWidth && !element.matches(MAY_SCROLL))
      faults.add(`Scrolls sideways: ${element.id || element.className || element.localName}`);
  }
  return [...faults];
}
