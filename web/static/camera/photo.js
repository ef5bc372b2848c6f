// A single photo of a throw.

import { $ } from "../common/dom.js";
import { say } from "../common/words.js";
import { toJpeg, upload } from "./upload.js";

const LONGEST = 2400;
const SMALL_BYTES = 1e6;

/** Shrunk here, since Wi-Fi is slow. What this browser cannot open, the server may. */
async function shrunk(file) {
  if (file.size < SMALL_BYTES) return file;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return toJpeg(image, [image.naturalWidth, image.naturalHeight], LONGEST, 0.9);
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export function offerPhoto(path, onRead, onError) {
  const button = $("#take-photo");
  const input = $("#photo-file");
  const label = [...button.childNodes];
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    Object.assign(button, { disabled: true, textContent: say("Reading…") });
    await upload(path, await shrunk(file)).then(onRead, onError);
    Object.assign(button, { disabled: false }).replaceChildren(...label);
    input.value = "";
  });
}
