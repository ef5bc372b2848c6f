// The table page's "Take a photo".

import { $, dieName } from "../common/dom.js";
import { note } from "./note.js";
import { currentView } from "./view.js";
import { explain } from "../common/server.js";
import { offerPhoto } from "../camera/photo.js";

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
