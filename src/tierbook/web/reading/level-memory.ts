/** The level that the reader chose, and the level that each step of their history showed. */

import { site } from "../site.ts";

const CHOSEN = `tierbook:${site.course}:level`;

/** On `<html>`, where the site's first script puts it before the page is painted. */
export function chosenLevel(): number {
  return Number(document.documentElement.dataset.tbLevel) || 1;
}

export function choose(level: number): void {
  document.documentElement.dataset.tbLevel = String(level);
  ifAllowed(() => localStorage.setItem(CHOSEN, String(level)));
}

export function noteVisit(level: number): void {
  const key = visitKey();
  if (key) ifAllowed(() => sessionStorage.setItem(key, String(level)));
}

/** The level that was open here, after Back, Forward or a reload. */
export function levelOfVisit(): number | undefined {
  const key = visitKey();
  return Number(key && ifAllowed(() => sessionStorage.getItem(key))) || undefined;
}

// The theme overwrites `history.state`, so visits are told apart by the Navigation API, where there is one.
function visitKey(): string | undefined {
  const entry = (globalThis as { navigation?: { currentEntry: { key: string } | null } }).navigation
    ?.currentEntry;
  return entry ? `${CHOSEN}:${entry.key}:${location.pathname}${location.hash}` : undefined;
}

function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined; // With storage blocked or full, the tabs still work.
  }
}
