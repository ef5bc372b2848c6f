// Marking dice on a camera picture.

import { $$, el } from "./dom.js";

const LABEL = 0.6; // its size, as a share of its die's

const overlap = (a, b) =>
  Math.max(Math.min(a[2], b[2]) - Math.max(a[0], b[0]), 0) * Math.max(Math.min(a[3], b[3]) - Math.max(a[1], b[1]), 0);

/** The first side on which a label is in the picture and hides no other die. With none free, it goes on its own die. */
function labelSide(box, others) {
  const [x0, y0, x1, y1] = box;
  const [width, height] = [(x1 - x0) * LABEL, (y1 - y0) * LABEL];
  const places = {
    above: [x0, y0 - height, x1, y0],
    below: [x0, y1, x1, y1 + height],
    left: [x0 - width, y0, x0, y1],
    right: [x1, y0, x1 + width, y1],
  };
  const isFree = (place) =>
    place.every((edge) => edge >= 0 && edge <= 1) && others.every((other) => overlap(place, other) < (width * height) / 8);
  return Object.keys(places).find((side) => isFree(places[side])) ?? "inside";
}

function mark(kind, [x0, y0, x1, y1], label, side) {
  const element = el("span", { class: `mark ${kind}`, "aria-hidden": true }, label && el("b", { class: side }, label));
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
  const boxes = dice.map(({ box }) => box).filter(Boolean);
  for (const { die, box, doubtful } of dice.filter((each) => each.box)) {
    const side = labelSide(box, boxes.filter((other) => other !== box));
    container.append(mark(doubtful ? "doubtful" : "", box, die.replace("r", "◆") + (doubtful ? "?" : ""), side));
  }
}
