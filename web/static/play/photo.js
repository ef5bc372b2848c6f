// The table page's "Take a photo".

import { $, dieName } from "../common/dom.js";
import { list, say } from "../common/words.js";
import { note } from "./note.js";
import { currentView } from "./view.js";
import { explain } from "../common/server.js";
import { offerPhoto } from "../camera/photo.js";

offerPhoto(
  `/_/camera/photo?game=${currentView().id}`,
  ({ dice }) => {
    const faces = dice.map(({ die }) => dieName(currentView().rules.counts_red ? die : die[0]));
    note(faces.length ? say("The photo shows {dice}.", { dice: list(faces) }) : say("The photo is hard to read."));
    $("#felt").scrollIntoView({ block: "nearest" });
  },
  (error) => note(explain(error)),
);
