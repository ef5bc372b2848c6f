// A finger that bounces must not end the next player's turn too, undo two moves, or answer the next question.

// Nor throw twice or strike two throws, which nobody means to do within a second.
const BOUNCES_MS = [
  ["#virtual-throw, .repair", 700],
  ["#bank, #farkle, #undo, #redo, #pad-question button, .ask button, #felt .row button", 300],
];

let last = { what: null, at: 0 };

document.addEventListener(
  "click",
  (event) => {
    const [selector, bounce] = BOUNCES_MS.find(([each]) => event.target.closest(each)) ?? [];
    const target = selector && event.target.closest(selector);
    const what = target && (target.id || selector); // the felt's buttons are made anew with each move
    if (what && what === last.what && event.timeStamp - last.at < bounce) event.stopPropagation();
    last = { what, at: event.timeStamp };
  },
  { capture: true },
);

// Dice or a total typed between two presses of Bank make them two turns.
document.addEventListener("keydown", ({ code }) => /^(Digit|Numpad)\d/.test(code) && (last = { what: null, at: 0 }), {
  capture: true,
});
