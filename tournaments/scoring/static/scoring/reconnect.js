// "No network" is shown in place of another page. This loads that page once the server answers.
// Reloading on a timer would keep sending a screen reader back to the top.

const RETRY_MS = 3000;

let isLoading = false; // A second reload would cut a slow one short.

async function retry() {
  const answer = await fetch(location.href, { method: "HEAD", cache: "no-store", redirect: "manual" }).catch(() => null);
  if (!answer || isLoading) return;
  isLoading = true;
  location.reload();
}

if (location.pathname !== "/no-network/") setInterval(retry, RETRY_MS);
