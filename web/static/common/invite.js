// The QR code and table code by which phones join.

import { $, $$, button, fill } from "./dom.js";
import { explain, get, post } from "./server.js";
import { say } from "./words.js";

let chosen = 0;

function draw(invitation) {
  const { code, addresses, firewall } = invitation;
  const choose = (index) => () => {
    chosen = index;
    draw(invitation);
  };
  for (const part of $$(".invite")) {
    const qr = $("img", part);
    qr.hidden = !addresses.length;
    if (addresses.length) qr.src = `/_/invitation/qr?address=${chosen}&code=${code}`;
    $(".code", part).textContent = code;
    $(".address", part).textContent = addresses[chosen]?.replace("http://", "") ?? "";
    $(".how", part).textContent = addresses.length
      ? say("Scan this to join, or open this address:")
      : say("Phones cannot join, since the computer is not on a network.");
  }
  const choices = addresses.map((address, index) =>
    button(address, choose(index), { "aria-pressed": index === chosen }),
  );
  fill($("#other-addresses"), addresses.length > 1 && choices);
  $("#try-each").hidden = addresses.length < 2;
  $("#firewall").textContent = firewall;
}

const show = (reply) => reply.then(draw, (error) => ($("#invite-error").textContent = explain(error)));

for (const opener of $$("[data-invite]")) {
  opener.addEventListener("click", () => {
    $("#invite-error").textContent = "";
    show(get("/_/invitation"));
    $("#invite").showModal();
  });
}
$("#new-code")?.addEventListener("click", () => show(post("/_/invitation/new-code")));
show(get("/_/invitation"));
