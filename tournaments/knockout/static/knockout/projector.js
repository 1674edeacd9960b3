// The hall's screen: it turns its own pages, and can chime when time is up.

const PAGE_MS = 8000;

setInterval(() => {
  const screen = document.getElementById("screen");
  const { top, bottom, left, right } = screen.getBoundingClientRect();
  const boxes = [...screen.querySelectorAll(":scope > ul > li")].map((li) => li.getBoundingClientRect());
  // Tables run on downwards, and the columns of an alphabetical list to the right.
  const below = boxes.find((box) => box.bottom > bottom + 1 && box.top > top + 1);
  const beside = boxes.find((box) => box.left > right);
  screen.scrollTop = below ? screen.scrollTop + below.top - top : 0;
  screen.scrollLeft = beside ? screen.scrollLeft + beside.left - left : 0;
}, PAGE_MS);

// Browsers allow sound only after a click, hence the button.
const chimeButton = document.getElementById("chime");
let sound = null;

function chime() {
  for (const [index, pitch] of [784, 659, 523].entries()) {
    const at = sound.currentTime + index * 0.45;
    const tone = new OscillatorNode(sound, { frequency: pitch });
    const volume = new GainNode(sound);
    volume.gain.setValueAtTime(0.6, at).exponentialRampToValueAtTime(0.001, at + 1.6);
    tone.connect(volume).connect(sound.destination);
    tone.start(at);
    tone.stop(at + 1.6);
  }
}

chimeButton.addEventListener("click", () => {
  sound?.close();
  sound = sound ? null : new AudioContext();
  chimeButton.setAttribute("aria-pressed", Boolean(sound));
  if (sound) chime();
});

document.addEventListener("cccj:timeup", ({ target }) => {
  if (sound && target.closest("#headline")) chime();
});

const fullScreenButton = document.getElementById("full-screen");
fullScreenButton.hidden = !document.fullscreenEnabled; // As on an iPhone, and in Safari before 16.4.
fullScreenButton.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
