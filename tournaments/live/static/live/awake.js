// A projector's screen must not go to sleep.

const FRAME_MS = 1000;

const takeLock = () => navigator.wakeLock.request().catch(() => {});

// Browsers withhold the lock over plain HTTP, which is what a hall's Wi-Fi offers. They do keep the
// screen on for a video call, so this shows a stream too small to see, and returns what plays it.
function addVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const picture = canvas.getContext("2d");
  const video = document.createElement("video");
  Object.assign(video, { id: "awake", muted: true, playsInline: true, srcObject: canvas.captureStream() });
  video.setAttribute("aria-hidden", "true");
  video.style.cssText = "position: fixed; top: 0; left: 0; width: 2px"; // It counts only while in view.
  document.body.append(video);
  const play = () => {
    picture.fillRect(0, 0, 2, 2); // A stream has a frame only when the canvas is drawn on.
    video.play().catch(() => {});
  };
  setInterval(play, FRAME_MS);
  return play;
}

const stayAwake = navigator.wakeLock ? takeLock : addVideo();
// Hiding the page ends either, and Safari may want a click first.
for (const name of ["visibilitychange", "click"]) document.addEventListener(name, stayAwake);
stayAwake();
