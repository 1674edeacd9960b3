// A tap with no network must not end on the browser's error page, which would lose the list.

const { request, server, show } = window.cccjStatus;

let isSending = false;

// The form goes in the background first. Its key makes it take effect once, however often it goes.
async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  const { response } = await request(form.getAttribute("action") ?? location.href, { method: "POST", body });
  if (server.isAway) throw new Error("A proxy answered in the server's place");
  if (response.redirected) return location.assign(response.url);
  // The answer is a page of its own, such as the form with a question.
  if (submitter?.name) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: submitter.name, value: submitter.value }));
  form.submit();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  keepKey(form);
  if (isSending) return;
  isSending = true;
  show("tap-again", false);
  document.body.ariaBusy = true;
  send(form, event.submitter).catch(() => {
    isSending = document.body.ariaBusy = false;
    show("tap-again", true);
  });
});
addEventListener("pageshow", () => (isSending = document.body.ariaBusy = false));

document.addEventListener("click", (event) => {
  if (!server.isAway || !event.target.closest("a[href]")) return;
  event.preventDefault();
  show("tap-again", true);
  request(location.href).then(() => location.assign(event.target.closest("a").href), () => {});
});
