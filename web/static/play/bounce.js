// A finger that bounces must not end the next player's turn too, or answer the next question.

const BOUNCE_MS = 300;
const ONCE_ONLY = "#bank, #farkle, #felt button:not(.die-button)";

let last = { what: null, at: 0 };

document.addEventListener(
  "click",
  (event) => {
    const target = event.target.closest(ONCE_ONLY);
    const what = target && (target.id || target.textContent); // the felt's buttons are made anew with each move
    if (what && what === last.what && event.timeStamp - last.at < BOUNCE_MS) event.stopPropagation();
    last = { what, at: event.timeStamp };
  },
  { capture: true },
);

// Dice or a total typed between two presses of Bank make them two turns.
document.addEventListener("keydown", ({ code }) => /^(Digit|Numpad)\d/.test(code) && (last = { what: null, at: 0 }), {
  capture: true,
});
