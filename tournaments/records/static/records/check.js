// Back and reload fetch the checker blank, so the checked text stays with the history entry.

const box = document.querySelector("#records textarea");
if (box.defaultValue) history.replaceState({ text: box.defaultValue }, "");
else box.value ||= history.state?.text ?? "";
