// @ts-check
// This device's language and text size, wherever a page offers them.

import { post } from "./server.js";

document.addEventListener("change", async ({ target }) => {
  if (target instanceof HTMLSelectElement && target.matches(".device-choices select")) {
    await post("/_/device", { language: target.value });
    location.reload();
  } else if (target instanceof HTMLInputElement && target.matches(".device-choices input")) {
    document.documentElement.classList.toggle("large-text", target.checked);
    await post("/_/device", { large_text: target.checked });
  }
});
