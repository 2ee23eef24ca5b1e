/** Keeps the focus where a reader can find it. */

const CLEARANCE = 12; // px

let isFirstPage = true;

export function mountFocus(root: HTMLElement, signal: AbortSignal): void {
  // Instant navigation drops the focus, and a screen reader would say nothing of the new page.
  const title = root.querySelector("h1");
  if (!isFirstPage && title && !location.hash && !document.activeElement?.matches("input")) {
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
  }
  isFirstPage = false;

  // A browser counts what lies under the sticky header as in view.
  root.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element) || target === title || !target.matches(":focus-visible")) return;
    requestAnimationFrame(() => {
      const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
      const { top, bottom } = target.getBoundingClientRect();
      if (top < header && bottom < header + CLEARANCE * 2) scrollBy(0, top - header - CLEARANCE);
    });
  }, { signal });
}
