// Loaded only while winning chances are being solved: shows the review again once they are ready.

const WAIT_MS = 2000;

async function look() {
  const page = await fetch(location.href).then(
    (reply) => reply.text(),
    () => null,
  );
  const measure = page && new DOMParser().parseFromString(page, "text/html").querySelector("#measure");
  if (measure && !("solving" in measure.dataset)) location.reload();
  else setTimeout(look, WAIT_MS);
}

setTimeout(look, WAIT_MS);
