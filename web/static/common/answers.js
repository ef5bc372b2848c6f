// @ts-check
// A question's dice and answers, wherever it is asked.

import { button, die, el } from "./dom.js";

/** @typedef {{ move: string, label: string, dice: string[], effect: string }} Answer */

/** @param {{ die: string, doubtful: boolean }[]} faces */
export const diceInDoubt = (faces) =>
  el("span", { class: "dice" }, faces.map((each) => el("span", { class: each.doubtful && "in-doubt" }, die(each.die))));

/**
 * Rows of dice that differ in one die are hard to tell apart, so that die is marked.
 * @type {(answers: Answer[], send: (move: string) => unknown) => HTMLElement[]}
 */
export const answerButtons = (answers, send) =>
  answers.map(({ move, label, dice, effect }) => {
    const rivals = answers.filter((other) => other.dice.length === dice.length);
    const faces = dice.map((face, at) => ({ die: face, doubtful: rivals.some((other) => other.dice[at] !== face) }));
    const parts = [el("span", {}, label, " ", faces.length > 0 && diceInDoubt(faces)), effect && el("small", {}, effect)];
    return button(parts, () => send(move), { class: "explained" });
  });
