// Keeps the page fresh, and hides it when it is not: old news must never pass for "all is well".
const EVERY = 1000, STALE_AFTER = 5000;
const shown = new Map();
let heard = Date.now();

function judge() {
  const lost = Date.now() - heard > STALE_AFTER;
  document.getElementById("lost").hidden = !lost;
  document.getElementById("live").hidden = lost;
}

// Only the parts that changed are replaced, so that a half-used form or the focus stays.
function patch(page) {
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (!part) return location.reload();
    if (shown.get(fresh.id) !== fresh.innerHTML) part.innerHTML = fresh.innerHTML;
    shown.set(fresh.id, fresh.innerHTML);
  }
}

async function refresh() {
  const asked = Date.now();
  try {
    if (!document.hidden) {
      const answer = await fetch(location.pathname, { signal: AbortSignal.timeout(STALE_AFTER) });
      if (answer.status === 401) return location.reload();
      if (answer.ok) {
        patch(new DOMParser().parseFromString(await answer.text(), "text/html"));
        heard = asked;
      }
    }
  } catch {
    // Silence is what judge() looks for.
  }
  judge();
  setTimeout(refresh, EVERY);
}

// The person cannot reload an error page, so a press never leaves this one. Help tries until heard.
async function press(event) {
  event.preventDefault();
  const button = event.submitter;
  const body = new URLSearchParams(new FormData(event.target, button));
  const send = () =>
    fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(STALE_AFTER) })
      .then((answer) => answer.status < 500, () => false);
  if (button.classList.contains("pressed")) return;
  button.classList.add("pressed");
  while (!(await send()) && button.value === "help") await new Promise((go) => setTimeout(go, EVERY));
  setTimeout(() => button.classList.remove("pressed"), EVERY);
}

document.querySelector("form[data-stay]")?.addEventListener("submit", press);
for (const part of document.querySelectorAll("[data-live]")) shown.set(part.id, part.innerHTML);
history.replaceState(null, "", location.pathname);
setTimeout(() => document.querySelector(".notice")?.remove(), 15000);
setInterval(judge, 500);
document.addEventListener("visibilitychange", judge);
addEventListener("pageshow", judge);
setTimeout(refresh, EVERY);
