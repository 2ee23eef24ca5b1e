/** Shows what a link leads to, on hover, on focus or on the first tap. */

import { say } from "../site.ts";
import { excerptFor } from "./excerpts.ts";
import { linkOf } from "./links.ts";

const OPEN_DELAY = 180; // ms; a pointer that merely crosses a link opens nothing
const CLOSE_DELAY = 280; // time to move the pointer onto the preview
const GAP = 8; // px

export function mountPreviews(root: HTMLElement, signal: AbortSignal): void {
  const card = document.createElement("div");
  card.className = "tb-preview md-typeset";
  card.id = "tb-preview";
  card.setAttribute("role", "tooltip");
  let owner: HTMLAnchorElement | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let touching = false;

  function previewed(event: Event): HTMLAnchorElement | null {
    const link = linkOf(event);
    return link?.hasAttribute("data-tb-preview") && root.contains(link) ? link : null;
  }

  function inCard(event: Event): boolean {
    return card.contains(event.target as Node);
  }

  function after(delay: number, action: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function close(): void {
    clearTimeout(timer);
    owner?.removeAttribute("aria-describedby");
    owner = null;
    card.remove();
  }

  async function open(link: HTMLAnchorElement, y?: number): Promise<void> {
    close();
    owner = link;
    const excerpt = await excerptFor(link);
    if (owner !== link || !(excerpt || touching)) return;
    card.replaceChildren(...(excerpt ? [excerpt] : []), ...(touching ? [wayOn(link)] : []));
    document.body.append(card);
    link.setAttribute("aria-describedby", card.id);
    place(card, link, y);
  }

  function on<Name extends keyof WindowEventMap>(name: Name, handle: (event: WindowEventMap[Name]) => void) {
    // On the window and in the capture phase: a first tap must be stopped before the tabs or the theme see it.
    addEventListener(name, handle, { signal, capture: true });
  }

  on("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const link = previewed(event);
    if (inCard(event) || (link && link === owner)) clearTimeout(timer);
    else if (link) after(OPEN_DELAY, () => open(link, event.clientY));
  });
  on("pointerout", (event) => {
    if (event.pointerType === "touch" || !(previewed(event) || inCard(event))) return;
    if (owner?.matches(":focus-visible")) clearTimeout(timer);
    else after(CLOSE_DELAY, close);
  });
  on("pointerdown", (event) => {
    touching = event.pointerType === "touch";
    if (!inCard(event) && previewed(event) !== owner) close();
  });
  on("focusin", (event) => {
    const link = previewed(event);
    if (link?.matches(":focus-visible")) open(link);
    else if (link !== owner && !inCard(event)) close();
  });
  on("keydown", (event) => {
    touching = false;
    if (event.key === "Escape") close();
  });
  on("click", (event) => {
    const link = previewed(event);
    if (link && touching && link !== owner) {
      event.preventDefault();
      event.stopPropagation();
      open(link, event.clientY);
    } else if (linkOf(event)) after(0, close); // A link must stay in the page to be followed.
  });
  on("resize", () => owner && card.isConnected && place(card, owner));
  root.addEventListener("tb-level", () => after(0, close), { signal });
  signal.addEventListener("abort", close);
}

function wayOn(link: HTMLAnchorElement): HTMLElement {
  const way = document.createElement("a");
  way.className = "tb-preview__way";
  way.href = link.href;
  way.textContent = say("preview.go");
  return way;
}

/** Below the link where there is room, or else on its roomier side. `y` picks the line of a link that wraps. */
function place(card: HTMLElement, link: HTMLElement, y?: number): void {
  const line =
    [...link.getClientRects()].find((line) => y !== undefined && line.top <= y && y <= line.bottom) ??
      link.getBoundingClientRect();
  const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  const below = innerHeight - line.bottom - 2 * GAP;
  const above = line.top - Math.max(header, 0) - 2 * GAP;
  card.style.cssText = "left: 0; top: 0";
  const down = card.offsetHeight <= below || below >= above;
  card.style.maxHeight = `${down ? below : above}px`;

  const { width, height, left: originX, top: originY } = card.getBoundingClientRect();
  const widest = document.documentElement.clientWidth - width - GAP;
  card.style.left = `${Math.max(GAP, Math.min(line.left - 2 * GAP, widest)) - originX}px`;
  card.style.top = `${(down ? line.bottom + GAP : line.top - GAP - height) - originY}px`;
}
