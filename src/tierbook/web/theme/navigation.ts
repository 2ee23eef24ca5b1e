/** The site's navigation, which on a narrow screen is a drawer of panels that slide over each other. */

import { say } from "../site.ts";
import { makeButton, showExpanded } from "./toggles.ts";

const PANEL = ".md-nav--primary, .md-nav__toggle ~ .md-nav";

export function mountNavigation(signal: AbortSignal): void {
  const sidebar = document.querySelector<HTMLElement>(".md-sidebar--primary");
  const menu = document.querySelector<HTMLLabelElement>(".md-header label[for=__drawer]");
  if (!sidebar?.querySelector(PANEL) || !menu) return;
  const drawer = menu.control as HTMLInputElement;
  const wide = matchMedia("(min-width: 76.25em)");
  const openers = [...sidebar.querySelectorAll<HTMLLabelElement>("label.md-nav__link")];
  // On a wide screen these are headings, always open.
  const headings = openers.filter((label) => label.getAttribute("tabindex") === "");

  makeButton(menu, say("theme.menu"));
  for (const label of openers) {
    makeButton(label, label.textContent.trim() ? null : label.previousElementSibling?.textContent.trim());
  }
  for (const title of sidebar.querySelectorAll<HTMLLabelElement>(".md-nav__toggle ~ .md-nav > label")) {
    makeButton(title, say("theme.back", { name: title.textContent.trim() }));
  }

  const update = () => {
    [menu, ...openers].forEach(showExpanded);
    for (const label of headings) {
      if (!wide.matches) makeButton(label);
      else ["role", "tabindex", "aria-expanded"].forEach((name) => label.removeAttribute(name));
    }
    // What is off the screen, or under another panel, must not take the focus.
    sidebar.inert = !wide.matches && !drawer.checked;
    if (sidebar.inert) return;
    const top = wide.matches ? null : topPanel(sidebar);
    for (const item of sidebar.querySelectorAll<HTMLElement>("a, label")) {
      item.inert = top !== null && item.closest(PANEL) !== top;
    }
  };
  update();
  wide.addEventListener("change", update, { signal });

  document.addEventListener("change", ({ target }) => {
    const toggle = target as HTMLInputElement;
    if (toggle !== drawer && !sidebar.contains(toggle)) return;
    const hadFocus = sidebar.contains(document.activeElement);
    update();
    if (wide.matches || (!drawer.checked && !hadFocus)) return;
    const first = topPanel(sidebar).querySelector<HTMLElement>("[role=button], a");
    const opener = toggle === drawer ? menu : openers.find((label) => label.control === toggle);
    (toggle.checked ? first : opener)?.focus({ preventScroll: true });
  }, { signal });

  const close = () => drawer.checked && drawer.click();
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal });
  document.addEventListener("focusin", ({ target }) => sidebar.contains(target as Node) || close(), {
    signal,
  });

  // The theme keeps this on each list, where it is not allowed. The button has it instead.
  const unmark = () => {
    for (const list of sidebar.querySelectorAll("nav[aria-expanded]")) list.removeAttribute("aria-expanded");
  };
  const observer = new MutationObserver(unmark);
  observer.observe(sidebar, { subtree: true, attributeFilter: ["aria-expanded"] });
  signal.addEventListener("abort", () => observer.disconnect());
  unmark();
}

function topPanel(sidebar: HTMLElement): Element {
  let top = sidebar.querySelector(PANEL)!;
  while (true) {
    const open = top.querySelectorAll(":scope > ul > li > .md-nav__toggle:checked ~ .md-nav");
    const next = [...open].findLast((panel) => panel.getClientRects().length);
    if (!next) return top;
    top = next;
  }
}
