// A file over its limit is refused here, rather than after a long upload.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes) return;
  target.parentElement.querySelector(".errorlist")?.remove();
  if (!(target.files[0]?.size > target.dataset.maxBytes)) return;
  target.value = ""; // Or it would block a form that also takes pasted text.
  const error = Object.assign(document.createElement("p"), { className: "errorlist", textContent: target.dataset.tooLarge });
  error.setAttribute("role", "alert");
  target.after(error);
});
