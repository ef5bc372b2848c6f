// Marking dice on a camera picture.

import { $$, el } from "./dom.js";

function mark(kind, [x0, y0, x1, y1], label) {
  const element = el("span", { class: `mark ${kind}`, "aria-hidden": true }, label && el("b", {}, label));
  const percent = (fraction) => `${fraction * 100}%`;
  Object.assign(element.style, {
    left: percent(x0),
    top: percent(y0),
    width: percent(x1 - x0),
    height: percent(y1 - y0),
  });
  return element;
}

/** Boxes are fractions of the picture inside `container`. */
export function markDice(container, dice, area = null) {
  for (const old of $$(".mark", container)) old.remove();
  if (area) container.append(mark("area", area));
  for (const { die, box, doubtful } of dice.filter((each) => each.box)) {
    container.append(mark(doubtful ? "doubtful" : "", box, die.replace("r", "◆") + (doubtful ? "?" : "")));
  }
}
