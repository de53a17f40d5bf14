// Links to other screens change the address and keep the page. Downloads wait for the latest changes.

import { html } from "./dom.js";
import { report, unsent, whenSent } from "./sync.js";

// An address that only gives an order is replaced by its outcome, or Back would give the order again.
const push = history.pushState.bind(history);
history.pushState = (...entry) => (/[?&](sample|choice)=/.test(location.search) ? history.replaceState(...entry) : push(...entry));

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  const href = link?.getAttribute("href");
  if (!link || !href || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (href.startsWith("?")) {
    event.preventDefault();
    if (unsent().length) report();
    if (href !== (location.search || "?")) history.pushState({}, "", href);
    // Streamlit runs the page again on this event, as it does for Back.
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  } else if (link.hasAttribute("download") && unsent().length) {
    event.preventDefault();
    whenSent(() => html("a", { href, download: true }).click());
    report();
  }
});

addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(".filter"))) return;
  const sought = target.value.trim().toLowerCase();
  for (const card of document.querySelectorAll(".cards a")) {
    card.toggleAttribute("hidden", !card.textContent?.toLowerCase().includes(sought));
  }
});
