/** Turns the links to a section's levels into tabs, and opens whichever level a link leads into. */

import { choose, chosenLevel, levelOfVisit, noteVisit } from "./level-memory.ts";
import { isOnThisPage, isPlainClick, linkOf, targetOf } from "./links.ts";

interface Level {
  number: number;
  tab: HTMLAnchorElement;
  panel: HTMLElement;
}

export function mountLevels(root: HTMLElement, signal: AbortSignal): void {
  for (const box of root.querySelectorAll<HTMLElement>(".tb-levels")) new Tabs(box, signal);
}

/** Instant navigation has already tried, against a level that may have been too short. */
function restorePosition(): void {
  if (history.state?.y) scrollTo(0, history.state.y);
}

class Tabs {
  private readonly levels: Level[];
  private readonly path = location.pathname;
  private open?: Level;

  constructor(private readonly box: HTMLElement, signal: AbortSignal) {
    const list = box.querySelector<HTMLElement>(".tb-tabs")!;
    const tabs = list.querySelectorAll("a");
    this.levels = [...box.querySelectorAll<HTMLElement>(":scope > .tb-level")].map((panel, index) => (
      { number: Number(panel.dataset.tbLevel), tab: tabs[index], panel }
    ));
    list.setAttribute("role", "tablist");
    for (const { tab, panel } of this.levels) {
      tab.setAttribute("role", "tab");
      tab.setAttribute("aria-controls", panel.id);
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-labelledby", tab.id);
    }

    list.addEventListener("keydown", (event) => this.onKey(event), { signal });
    // In the capture phase, so that the level is open by the time the browser or the theme scrolls.
    document.addEventListener("click", (event) => this.onClick(event), { signal, capture: true });
    addEventListener("popstate", () => this.onAddress(), { signal });
    addEventListener("pagehide", () => noteVisit(this.open!.number), { signal });

    this.show(this.numbered(levelOfVisit()) ?? this.holding(location.hash) ?? this.preferred());
    noteVisit(this.open!.number);
    restorePosition();
  }

  private onKey(event: KeyboardEvent): void {
    const here = this.levels.findIndex(({ tab }) => tab === event.target);
    const onward = getComputedStyle(this.box).direction === "rtl" ? -1 : 1;
    const moves = { ArrowRight: here + onward, ArrowLeft: here - onward, Home: 0, End: -1, " ": here };
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const level = this.levels.at(moves[event.key as keyof typeof moves] % this.levels.length)!;
    this.select(level);
    level.tab.focus();
  }

  private onClick(event: MouseEvent): void {
    const link = linkOf(event);
    if (!link || !isPlainClick(event)) return;
    const tabbed = this.levels.find(({ tab }) => tab === link);
    if (tabbed) {
      event.preventDefault();
      event.stopPropagation(); // Instant navigation would follow the link regardless.
      return this.select(tabbed);
    }
    noteVisit(this.open!.number);
    const level = isOnThisPage(link) && this.holding(link.hash);
    if (!level) return;
    // A link into a level is a visit; only a link to the level itself changes the reader's choice.
    if (link.hash === level.tab.hash) choose(level.number);
    if (level === this.open) return;
    this.show(level);
    // Instant navigation would take the jump caused by the change of level for the reader's own scrolling,
    // and stay there.
    setTimeout(() =>
      event.defaultPrevented && location.hash === link.hash && location.replace(location.href)
    );
  }

  /** Back, Forward, or an anchor typed into the address bar. */
  private onAddress(): void {
    if (location.pathname !== this.path) return; // Instant navigation is about to swap the page.
    const before = this.open!;
    const revisited = this.numbered(levelOfVisit());
    this.show(revisited ?? this.holding(location.hash) ?? (location.hash ? before : this.preferred()));
    noteVisit(this.open!.number);
    if (this.open === before) return;
    if (revisited) restorePosition();
    else targetOf(location.hash)?.scrollIntoView();
  }

  private select(level: Level): void {
    choose(level.number);
    // An anchor left in the address would bring its own level back.
    if (this.holding(location.hash)) history.replaceState(history.state, "", this.path + location.search);
    this.show(level);
    noteVisit(level.number);
  }

  private show(level: Level): void {
    if (level === this.open) return;
    this.open = level;
    this.box.dataset.tbOpen = String(level.number);
    for (const { tab } of this.levels) {
      tab.setAttribute("aria-selected", String(tab === level.tab));
      tab.tabIndex = tab === level.tab ? 0 : -1;
    }
    this.filterContents();
    level.panel.dispatchEvent(new CustomEvent("tb-level", { bubbles: true, detail: level.number }));
  }

  /** The contents list keeps each level's own entry, and the headings of the open level. */
  private filterContents(): void {
    for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-md-component=toc] a")) {
      const level = this.holding(link.hash);
      if (level) link.closest("li")!.hidden = level !== this.open && link.hash !== level.tab.hash;
    }
  }

  private holding(hash: string): Level | undefined {
    const target = targetOf(hash);
    return this.levels.find(({ panel }) => panel.contains(target));
  }

  private numbered(number?: number): Level | undefined {
    return this.levels.find((level) => level.number === number);
  }

  /** The deepest level that is no deeper than the reader's choice. levels.css makes the same pick. */
  private preferred(): Level {
    return this.levels.findLast(({ number }) => number <= chosenLevel()) ?? this.levels[0];
  }
}
