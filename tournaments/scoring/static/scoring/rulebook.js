// The rules on a pad. The quick check follows the steps that the server sent, and knows no rule.

// Another table's page can take this one's place, so nothing of the page is held.
const book = () => document.getElementById("rulebook");
const check = (selector) => document.querySelector(`#quick-check ${selector}`);
const noteBox = () => document.querySelector("#note [name=text]");
const DOUBLE_TAP_MS = 350;
const LONGEST_LABEL = 25;

let trail = []; // Each choice made: its label, its button, and the step that it led to.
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
  check(".trail").textContent = trail.map(({ label }) => label).join(" · ");
  // With no picture, which would be taken for the cards on the table.
  const cited = isAnswered ? [...rule.querySelectorAll("p")] : [];
  check("[data-cited]").replaceChildren(...cited.map((part) => part.cloneNode(true)));
  // A card cannot cover itself.
  const chosen = trail.filter(({ button }) => button.matches(".deck *")).map(({ button }) => button.textContent);
  for (const card of book().querySelectorAll(".deck button")) card.disabled = chosen.includes(card.textContent);
  check("[data-depends]").hidden = isAnswered || !rule;
  check("[data-depends] span").textContent = rule ? `(${rule.querySelector(".badge").textContent})` : "";
  check(".actions").hidden = !trail.length;
  check("[data-note]").hidden = !isAnswered || !noteBox();
  book().scrollTop = 0;
  check("[data-fact]:not([hidden])")?.focus({ preventScroll: true });
}

// What the note says must be clear to an organiser who was not there.
function fillInNote() {
  const parts = [check(".trail"), check("[data-verdict]:not([hidden])"), ...check("[data-cited]").children];
  const [played, ...answer] = parts.map((part) => part.textContent.trim());
  noteBox().value = `${noteBox().value} ${played} — ${answer.join(" ")}`.trim().slice(0, noteBox().maxLength);
  noteBox().closest("details").open = true;
  noteBox().form.scrollIntoView({ block: "center" });
}

function choose(button) {
  const { heading } = button.closest("fieldset").dataset;
  const step = currentStep().following[[...button.parentElement.children].indexOf(button)];
  trail.push({ label: heading ? `${heading}: ${button.textContent}` : button.textContent, step, button });
}

// The open rules have a place in the history, so that Back closes them and stays at the table.
function open() {
  history.pushState({ rulebook: true }, "");
  book().showModal();
}

// The second half of a double tap would land on the pad.
function close() {
  document.body.animate({ pointerEvents: ["none", "none"] }, { id: "just-come", duration: DOUBLE_TAP_MS * 2 });
  book().close();
}

let afterClosing = null;
document.addEventListener("close", ({ target }) => {
  if (target === book() && history.state?.rulebook) history.back();
}, { capture: true });

addEventListener("popstate", () => {
  book()?.close();
  if (afterClosing) setTimeout(afterClosing); // Once the browser has put the scrolling back.
  afterClosing = null;
});

document.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("[data-rulebook], #rulebook button");
  // The second half of a double tap would answer the next question.
  if (!button || timeStamp - tappedAt < DOUBLE_TAP_MS) return;
  tappedAt = timeStamp;
  if (button.matches("[data-note]")) afterClosing = fillInNote;
  if (button.matches("[data-close], [data-note]")) return close();
  if (button.matches("[data-back]")) trail.pop();
  else if (button.matches("[data-again], [data-rulebook]")) trail = [];
  else choose(button);
  if (!book().open) open();
  draw();
});

// Before the queue takes a note: how the list of what is not sent yet names it.
document.addEventListener("submit", ({ target: form }) => {
  if (form.id !== "note") return;
  const { number, text } = form.elements;
  const words = text.value.length > LONGEST_LABEL ? `${text.value.slice(0, LONGEST_LABEL)}…` : text.value;
  form.dataset.label = `${form.dataset.title}, ${number.selectedOptions[0].text}: ${words}`;
}, { capture: true });
