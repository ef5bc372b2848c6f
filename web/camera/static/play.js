// The table page's "Take a photo".

import { $, dieName } from "/static/js/dom.js";
import { note } from "/static/js/play/note.js";
import { currentView } from "/static/js/play/view.js";
import { explain } from "/static/js/server.js";
import { offerPhoto } from "./photo.js";

offerPhoto(
  `/_/camera/photo?game=${currentView().id}`,
  ({ dice }) => {
    note(
      dice.length ? `The photo shows ${dice.map(({ die }) => dieName(die)).join(", ")}.` : "The photo is hard to read.",
    );
    $("#felt").scrollIntoView({ block: "nearest" });
  },
  (error) => note(explain(error)),
);
