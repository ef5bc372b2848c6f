// Requests that carry a picture or open a camera, and so need more patience than a move.

import { Refusal } from "../common/server.js";

export async function upload(path, body, seconds = 60) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), seconds * 1000);
  try {
    const response = await fetch(path, { method: "POST", body, signal: giveUp.signal });
    const reply = await response.json();
    if (!response.ok) throw new Refusal(reply.error, response.status, reply);
    return reply;
  } finally {
    clearTimeout(timer);
  }
}

const canvas = document.createElement("canvas");

/** An image or a video's frame as a JPEG, at most `longest` pixels along its longer side. */
export function toJpeg(picture, [width, height], longest, quality) {
  const scale = Math.min(1, longest / Math.max(width, height));
  Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  // toBlob waits for an idle moment, which on a page that is playing video can take seconds.
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Blob([bytes], { type: "image/jpeg" });
}
