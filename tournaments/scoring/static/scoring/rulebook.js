// The rules on a pad. The quick check follows the steps that the server sent, and knows no rule.

const { steadily } = window.cccjPatch;

// Another table's page can take this one's place, so nothing of the page is held.
const book = () => document.getElementById("rulebook");
const check = (selector) => document.querySelector(`#quick-check ${selector}`);
const noteBox = () => document.querySelector("#note [name=text]");
const DOUBLE_TAP_MS = 350;

let trail = []; // Each choice made: its label, and the step that it led to.
let tappedAt = 0;

function currentStep() {
  const steps = JSON.parse(document.getElementById("quick-check-steps").textContent);
  const [rule, isAllowed, fact, following] = steps.at(trail.at(-1)?.step ?? -1);
  return { rule: book().querySelector(`:scope > [data-rule="${rule}"]`), isAllowed, fact, following };
}

function draw() {
  if (!check("")) return;
  const { rule, isAllowed, fact } = currentStep();
  const isAnswered = isAllowed !== null;
  for (const each of book().querySelectorAll("[data-fact]")) each.hidden = each.dataset.fact !== String(fact);
  for (const each of book().querySelectorAll("[data-verdict]")) each.hidden = each.dataset.verdict !== String(isAllowed);
  check(".trail").textContent = trail.map(({ label }) => label).join(" › ");
  check("[data-cited]").replaceChildren(...(isAnswered ? [rule.cloneNode(true)] : []));
  check("[data-depends]").hidden = isAnswered || !rule;
  check("[data-depends] span").textContent = rule ? `(${rule.querySelector(".badge").textContent})` : "";
  check(".actions").hidden = !trail.length;
  check("[data-note]").hidden = !isAnswered || !noteBox();
  book().scrollTop = 0;
  check("[data-fact]:not([hidden])")?.focus({ preventScroll: true });
}

function note() {
  const { rule } = currentStep();
  const parts = [check(".trail"), check("[data-verdict]:not([hidden])"), rule.querySelector("p"), rule.querySelector(".badge")];
  const [played, verdict, answer, source] = parts.map((part) => part.textContent);
  book().close();
  noteBox().value = `${played}: ${verdict} ${answer} (${source})`;
  noteBox().closest("details").open = true;
  noteBox().form.scrollIntoView({ block: "center" });
}

document.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("[data-rulebook], #rulebook button");
  // The second half of a double tap would answer the next question.
  if (!button || timeStamp - tappedAt < DOUBLE_TAP_MS) return;
  tappedAt = timeStamp;
  if (button.matches("[data-close]")) return book().close();
  if (button.matches("[data-note]")) return steadily(note);
  if (button.matches("[data-back]")) trail.pop();
  else if (button.matches("[data-again], [data-rulebook]")) trail = [];
  else trail.push({ label: button.textContent, step: currentStep().following[[...button.parentElement.children].indexOf(button)] });
  if (!book().open) book().showModal();
  draw();
});
