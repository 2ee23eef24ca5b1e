/** Mends what keeps Material's own markup from keyboards and screen readers. */

import { mountFocus } from "./focus.ts";
import { mountNavigation } from "./navigation.ts";
import { mountSearch } from "./search.ts";

export function mountTheme(root: HTMLElement, signal: AbortSignal): void {
  mountNavigation(signal);
  mountSearch(signal);
  mountFocus(root, signal);
  document.querySelector(".md-progress")?.setAttribute("aria-hidden", "true"); // a bar with no name or value
}
