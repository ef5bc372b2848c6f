// Building elements. Text always goes in as text, so a player's name can never become markup.

import { number, say } from "./words.js";

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** el("button", { class: "primary", onclick }, "Bank") */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/** Replace an element's children, keeping the keyboard's place among its controls. */
export function fill(element, ...children) {
  const controls = () => $$("button, input, select, a", element);
  const place = controls().indexOf(document.activeElement);
  element.replaceChildren(...present(children));
  if (place >= 0) controls()[place]?.focus({ preventScroll: true });
}

const drawnFrom = new WeakMap();

/** Fill only when `data` has changed: a button replaced under a finger would lose the tap. */
export function redraw(element, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  fill(element, draw());
}

/** Shows a dialog whose form has `method="dialog"`, and gives the value of the button that closed it. */
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue), { once: true }));
}

export const points = (value) => number(value);
export const dieName = (text) => (text.endsWith("r") ? say("red {face}", { face: text[0] }) : text);

/** `text` is a die as records write it: 4, or 4r. */
export function die(text) {
  const pips = Array.from({ length: Number(text[0]) }, () => el("i"));
  return el("span", { class: text.endsWith("r") ? "die red" : "die", role: "img", "aria-label": dieName(text) }, pips);
}

export const dice = (texts) => el("span", { class: "dice" }, texts.map(die));
