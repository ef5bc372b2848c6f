// Tells the table what this page is doing, so that one page speaks and the timer waits for a fix or an entry.
import { $, $$ } from "../common/dom.js";
import { newKey } from "../common/server.js";
import { isEmpty, moveOf } from "./draft.js";
import { line, onEntry } from "./taps.js";
import { currentView, gameRoute } from "./view.js";

const AGAIN_MS = 4000;
const FIXING = "#correct[open], #confirm[open], #sheet.correcting[open]";

const tab = newKey();
let number = 0;
let voice = 0;
let speaker = null;
let leaving = false;
let told = JSON.stringify({ voice: 0, fixing: false, entered: null });

export const mayBeHeard = () => speaker === null || speaker === tab;
export const hearVoice = (news) => (speaker = news.speaker);

/** Each time that it is asked for, the voice comes to this page. */
export function wantVoice(wanted) {
  voice = wanted ? number + 1 : 0;
  if (wanted) speaker = tab;
  tell();
}

function tell(again = false) {
  const { draft } = line;
  const { moment, version, key, at = 0 } = draft;
  const isHere = !document.hidden && !leaving;
  const doing = {
    voice: isHere ? voice : 0,
    fixing: isHere && Boolean($(FIXING)),
    entered: currentView().timer && !isEmpty(draft) && key ? { move: moveOf(draft), moment, version, key, at } : null,
  };
  if (JSON.stringify(doing) === told && !(again && (doing.voice || doing.fixing || doing.entered))) return;
  told = JSON.stringify(doing);
  const body = JSON.stringify({ tab, number: ++number, ...doing });
  fetch(`${gameRoute}/tab`, { method: "POST", body, keepalive: true }).catch(() => {}); // the stream reports an outage
}

const dialogs = new MutationObserver(() => tell());
for (const dialog of $$("dialog")) dialogs.observe(dialog, { attributeFilter: ["open"] });
document.addEventListener("visibilitychange", () => tell());
for (const name of ["pagehide", "pageshow"]) {
  addEventListener(name, () => {
    leaving = name === "pagehide";
    tell();
  });
}
setInterval(() => tell(true), AGAIN_MS);
onEntry(tell);
