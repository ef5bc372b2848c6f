// Drawing the throwing area on the preview.

import { $, $$ } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { explain, post } from "../common/server.js";
import { say } from "../common/words.js";

const WHOLE_PICTURE = [0, 0, 1, 1];
const LEAST_DRAG = 0.02; // anything less is a click

const picture = $("#picture");
const sliders = $$(".edges input");

let news = { dice: [], area: null };
let draft = null; // the area as it is being drawn
let corner = null;

function draw() {
  const area = draft ?? news.area;
  markDice(picture, news.dice, area);
  sliders.forEach((slider, edge) => (slider.value = (area ?? WHOLE_PICTURE)[edge] * 100));
  $("#clear-area").hidden = !news.area;
  $("#area-words").textContent = picture.classList.contains("drawing")
    ? say("Drag across the picture, from one corner of the area to the other.")
    : news.area
      ? say("Only dice that land in the bright area count as thrown. Put kept dice outside it.")
      : say("If other dice lie about, mark where the throws land. Dice outside that area will not count.");
}

function arm(on) {
  picture.classList.toggle("drawing", on);
  $("#draw-area").setAttribute("aria-pressed", on);
  if (on) picture.scrollIntoView({ block: "nearest" });
  draw();
}

async function save(area) {
  $("#area-error").textContent = "";
  try {
    news = await post("/_/camera/area", { area });
  } catch (error) {
    $("#area-error").textContent = explain(error);
  }
  if (draft === area) draft = null;
  arm(false);
}

function placeOf(event) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height].map((part) => Math.min(1, Math.max(0, part)));
}

picture.addEventListener("pointerdown", (event) => {
  // A finger that was only scrolling must not redraw the area.
  if (event.button !== 0 || (event.pointerType !== "mouse" && !picture.classList.contains("drawing"))) return;
  picture.setPointerCapture(event.pointerId);
  corner = placeOf(event);
});
picture.addEventListener("pointermove", (event) => {
  if (!corner) return;
  const [x, y] = placeOf(event);
  if (!draft && Math.hypot(x - corner[0], y - corner[1]) < LEAST_DRAG) return;
  draft = [Math.min(x, corner[0]), Math.min(y, corner[1]), Math.max(x, corner[0]), Math.max(y, corner[1])];
  draw();
});
picture.addEventListener("pointerup", () => {
  if (corner && draft) save(draft);
  corner = null;
});
picture.addEventListener("pointercancel", () => {
  corner = draft = null;
  draw();
});

const fromSliders = () => (draft = sliders.map((slider) => slider.value / 100));
for (const slider of sliders) {
  slider.addEventListener("input", () => fromSliders() && draw());
  slider.addEventListener("change", () => save(fromSliders()));
}
$("#draw-area").addEventListener("click", () => arm(!picture.classList.contains("drawing")));
$("#clear-area").addEventListener("click", () => save(null));

export function showArea(latest) {
  news = latest;
  draw();
}
