// This phone as the table's camera. Frames are posted one at a time, so a slow link drops frames and queues none.

import { $, el, fill } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { recall, remember } from "../common/memory.js";
import { Refusal, explain, newKey, post } from "../common/server.js";
import { stayAwake } from "../common/wake.js";
import { say } from "../common/words.js";
import { showGame } from "./phone-game.js";
import { setText, showState } from "./state.js";
import { toJpeg, upload } from "./upload.js";

const FRAME_MS = 66;
const RETRY_MS = 1000;
const LONGEST = 1280;
const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };
const OFF = { state: "none", advice: [] };
const MAY_SLEEP = say("This phone cannot be kept awake. Set its screen never to lock, or the camera will stop.");
const CAUSES = {
  NotAllowedError: say("The browser may not use the camera. Allow it in this site's settings, then start again."),
  NotFoundError: say("This device has no camera."),
  NotReadableError: say("Another app is using the camera. Close it, then start again."),
};

const video = $("#picture video");
const complain = (text) => setText($("#phone-error"), text);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const track = () => video.srcObject?.getVideoTracks()[0];

const device = recall("device") ?? newKey(); // so that after a reload this is not taken for another phone
remember("device", device);

let name = null; // by which the table knows this run of the camera
let feeding = Promise.resolve();
let wasTapped = false; // until then a browser may refuse to speak, or to keep the screen on

async function openCamera() {
  const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
  const back = () => open({ facingMode: "environment" });
  const lens = recall("lens");
  video.srcObject = await (lens ? open({ deviceId: { exact: lens } }).catch(back) : back());
  await video.play();
  await offerLenses();
}

/** On Android, the back camera that the browser picks may be a wide or a telephoto one. */
async function offerLenses() {
  const lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const option = ({ deviceId, label }, place) =>
    el("option", { value: deviceId, selected: deviceId === track().getSettings().deviceId }, label || say("Lens {number}", { number: place + 1 }));
  fill($("#lens select"), lenses.map(option));
  $("#lens").hidden = lenses.length < 2;
}

$("#lens select").addEventListener("change", ({ target }) => {
  remember("lens", target.value);
  track()?.stop(); // the feed opens it again, with that lens
});

function showRunning(running) {
  $("#picture").hidden = $("#stop").hidden = !running;
  $("#start").hidden = $("#placing").hidden = running;
  $("#sleep-warning").textContent = "";
  $("#tap-once").hidden = !running || wasTapped;
  stayAwake(running, (fails) => ($("#sleep-warning").textContent = fails ? MAY_SLEEP : ""));
  showState(OFF, running ? say("Starting…") : say("The camera is off"));
  showGame(running);
}

function switchOff(reason = "") {
  name = null;
  track()?.stop();
  showRunning(false);
  complain(reason);
}

async function sendFrame(phone) {
  const t = performance.now() / 1000;
  const frame = toJpeg(video, [video.videoWidth, video.videoHeight], LONGEST, 0.75);
  const pose = `${video.videoWidth > video.videoHeight} ${screen.orientation?.angle ?? window.orientation} ${track().label}`;
  const news = await upload(`/_/camera/frames?${new URLSearchParams({ phone, t, pose })}`, frame, 5);
  if (name !== phone) return;
  complain("");
  showState(news, say("Starting…"));
  markDice($("#picture"), news.dice, news.area);
}

async function feed(phone) {
  while (name === phone) {
    const next = sleep(FRAME_MS);
    try {
      // A stopped camera repeats its last frame, which the table would take for dice at rest.
      if (!document.hidden && track().readyState === "ended") await openCamera();
      else if (!document.hidden && video.paused) await video.play();
      else if (!document.hidden && !track().muted && video.videoWidth) await sendFrame(phone);
    } catch (error) {
      if (name !== phone) break;
      if (error instanceof Refusal && [401, 409].includes(error.status)) {
        remember("filming", null);
        return switchOff(error.message);
      }
      showState({ state: "lost", kind: "phone", advice: [] });
      complain(CAUSES[error.name] ?? explain(error));
      await sleep(RETRY_MS);
    }
    await next;
  }
  track().stop(); // it may have been reopening as Stop was tapped
}

async function start() {
  remember("filming", true);
  $("#start").disabled = true;
  complain("");
  try {
    await feeding;
    showRunning(true); // Safari grants a wake lock only straight after a tap
    await openCamera();
    if ($("#stop").hidden) switchOff();
    else feeding = feed((name = `${device}.${newKey()}`));
  } catch (error) {
    switchOff(CAUSES[error.name] ?? say("The camera could not be started."));
  }
  $("#start").disabled = false;
}

const startIfItWasTheCamera = () => navigator.mediaDevices && recall("filming") && start();

$("#start").addEventListener("click", start);
addEventListener("pageshow", startIfItWasTheCamera);
addEventListener("click", () => ($("#tap-once").hidden = wasTapped = true), { capture: true });

$("#stop").addEventListener("click", async () => {
  const phone = name;
  remember("filming", null);
  switchOff();
  await feeding;
  if (phone) post("/_/camera/frames/stop", { phone }).catch(() => {});
});

addEventListener("pagehide", () => {
  if (name) navigator.sendBeacon("/_/camera/frames/stop", JSON.stringify({ phone: name }));
  switchOff();
});

const secure = $("#insecure a");
if (secure) secure.href = `https://${location.hostname}:${secure.dataset.port}/camera/phone`;
$(navigator.mediaDevices ? "#lending" : "#insecure").hidden = false;
showRunning(false);
