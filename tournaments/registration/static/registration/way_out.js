// The click in the mail was the person's answer.
document.getElementById("way-out")?.submit();
