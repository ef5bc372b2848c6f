// The keyboard. The Keys dialog lists these.

import { $ } from "../common/dom.js";
import { setMode, typePoints } from "./pad.js";
import { tap } from "./taps.js";
import { currentView } from "./view.js";

const BUTTONS = {
  a: "#asks .primary",
  b: "#bank",
  c: "#camera-pause:not([hidden]), #camera-resume:not([hidden])",
  d: "#virtual-throw",
  f: "#farkle",
  h: "#coach-wanted",
  k: "#next-throw",
  m: "#voice",
  n: "#camera-read",
  s: "#open-sheet",
  y: "#redo",
  z: "#undo",
  backspace: "#erase",
  "?": "[data-opens=keys]",
};

let nextIsRed = false;

function enterDie(value, red) {
  setMode("dice");
  tap("die", { die: red && currentView().rules.counts_red ? `${value}r` : value });
}

function actionFor(event) {
  const key = event.key.toLowerCase();
  const red = nextIsRed;
  nextIsRed = key === "r";
  if (/^[1-6]$/.test(key)) return () => enterDie(key, red);
  if (event.shiftKey && /^Digit[1-6]$/.test(event.code)) return () => enterDie(event.code.at(-1), true);
  if (key === "arrowright" || key === "arrowleft")
    return () => tap("nextKeep", { step: key === "arrowright" ? 1 : -1 });
  if (key === "t") return typePoints;
  const target = BUTTONS[key] && $(BUTTONS[key]);
  return target && !target.hidden && (() => target.click());
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("dialog[open]")) return;
  if (event.target === $("#points")) {
    if (event.key === "Enter") $("#bank").click();
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    if (!/^[a-z]$/i.test(event.key)) return;
  } else if (event.target.matches("input, select, textarea")) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
