/** The search box, which on a narrow screen hides behind a button. */

import { makeButton } from "./toggles.ts";

export function mountSearch(signal: AbortSignal): void {
  const dialog = document.querySelector(".md-search");
  const opener = document.querySelector<HTMLLabelElement>(".md-header__button[for=__search]");
  const field = dialog?.querySelector("input");
  if (!dialog || !opener || !field) return;
  const name = field.getAttribute("aria-label") ?? "";
  dialog.setAttribute("aria-label", name);
  dialog.querySelector(".md-search-result__meta")?.setAttribute("aria-live", "polite");
  makeButton(opener, name);

  // Where the field is out of sight, passing through it with Tab would cover the page.
  const wide = matchMedia("(min-width: 60em)");
  const update = () => field.tabIndex = wide.matches ? 0 : -1;
  update();
  wide.addEventListener("change", update, { signal });
  dialog.addEventListener("keydown", (event) => {
    if ((event as KeyboardEvent).key === "Escape" && !wide.matches) setTimeout(() => opener.focus());
  }, { signal });
}
