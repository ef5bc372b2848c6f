// @ts-check
// The game, shown and spoken by the phone that is the camera, so that no other screen is needed.

import { answerButtons, diceInDoubt } from "../common/answers.js";
import { countdownIn } from "../common/countdown.js";
import { $, button, el, redraw } from "../common/dom.js";
import { newsOf } from "../common/news.js";
import { showRematch, totalsList } from "../common/rematch.js";
import { explain, follow, newKey, post } from "../common/server.js";
import { say } from "../common/words.js";
import { hearSpeaker, speakFor, speakNews } from "./phone-voice.js";
import { setText } from "./state.js";

/** @import { Answer } from "../common/answers.js" */
/** @typedef {{ id: number, text: string, dice: { die: string, doubtful: boolean }[], answers: Answer[] }} Question */
/**
 * @typedef {object} Shown
 * @property {import("../common/rematch.js").Standing[]} players
 * @property {Question[]} open_questions
 * @property {import("../common/rematch.js").Rematch | null} rematch
 * @property {string} waits_for
 * @property {string} status
 * @property {boolean} [deleted]
 */
/** @typedef {Shown & import("../common/news.js").Told & import("../common/countdown.js").Counted} View */

const showCountdown = countdownIn($("#countdown"));
/** @type {string | null} */
let gameId = null;
/** @type {View | null} */
let shown = null;
let isFilming = false;

/** @param {string} move */
function send(move) {
  post(`/_/games/${gameId}/moves`, { move, version: shown?.version, key: newKey() }).then(
    () => setText($("#game-error"), ""),
    (error) => setText($("#game-error"), explain(error)),
  );
}

/** @param {Question} question */
const questionCard = (question) => [
  el("h2", {}, question.text),
  diceInDoubt(question.dice),
  answerButtons(question.answers, send),
];

/** @param {View} view */
function show(view) {
  if (view.deleted) return;
  // A rematch that began by itself is first seen with a throw that has not been told yet.
  const previous = shown && shown.id !== view.id ? { ...shown, version: -1 } : shown;
  const news = previous ? newsOf(view, previous) : [];
  const [question] = view.open_questions;
  const isWaiting = view.status === "paused" || (view.status === "playing" && view.waits_for === "people");
  const lines = view.status === "finished" ? view.events.filter(({ kind }) => kind === "win") : view.events;
  shown = view;
  redraw($("#totals"), view.players, () => totalsList(view.players));
  setText($("#latest"), lines.map(({ text }) => text).join(" "));
  showCountdown(view);
  showRematch($("#rematch"), view.rematch);
  redraw($("#question"), [isWaiting, question], () =>
    isWaiting ? button(say("Play on"), () => send("resume"), { class: "primary" }) : question && questionCard(question),
  );
  if (news.length) speakNews(news);
}

function showGameOrNone() {
  $("#game").hidden = !isFilming || !gameId;
  speakFor(isFilming ? gameId : null);
}

const reconnect = follow(() => (gameId && isFilming ? `/_/events?game=${gameId}` : "/_/events"), {
  view: show,
  voice: hearSpeaker,
  /** @param {{ game: string | null, under_way: boolean }} table */
  table({ game, under_way: isUnderWay }) {
    $("#new-game").hidden = isUnderWay;
    if (game === gameId) return;
    gameId = game;
    showGameOrNone();
    reconnect();
  },
});

/** @param {boolean} filming */
export function showGame(filming) {
  if (filming === isFilming) return;
  isFilming = filming;
  shown = null;
  showGameOrNone();
  reconnect();
}
