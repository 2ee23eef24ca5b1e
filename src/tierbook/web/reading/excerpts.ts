/** Copies the part of a page that a preview shows. */

import { isOnThisPage, targetOf } from "./links.ts";

const ENOUGH = 320; // characters after a heading
const HEADING = "h1, h2, h3, h4, h5, h6";
const PROSE = "p, ul, ol, dl, blockquote, .tb-callout";
const LEFT_OUT = "script, details, button, input, textarea, .headerlink, .tb-back, .tb-step, [download]";

const pages = new Map<string, Promise<Document>>();

export async function excerptFor(link: HTMLAnchorElement): Promise<HTMLElement | null> {
  const held = link.dataset.tbPreview;
  const local = Boolean(held) || isOnThisPage(link);
  const page = local ? document : await fetchPage(link.origin + link.pathname);
  const target = page && (held ? page.getElementById(held) : targetOf(link.hash, page));
  if (!target) return null;

  const excerpt = document.createElement(target.matches("dt") ? "dl" : "div");
  excerpt.className = "tb-preview__excerpt";
  // Addresses are mended in a document that loads nothing, before the copies enter this one.
  const copies = page.implementation.createHTMLDocument().body;
  copies.append(...(held ? [...target.childNodes] : partsOf(target)).map((part) => part.cloneNode(true)));
  for (const element of copies.querySelectorAll(LEFT_OUT)) element.remove();
  for (const element of copies.querySelectorAll("*")) detach(element, local ? location.href : link.href);
  excerpt.append(...copies.childNodes);
  return excerpt;
}

function fetchPage(url: string): Promise<Document | null> {
  if (!pages.has(url)) {
    pages.set(
      url,
      fetch(url).then(async (response) => {
        if (!response.ok) throw new Error(response.statusText);
        return new DOMParser().parseFromString(await response.text(), "text/html");
      }),
    );
  }
  return pages.get(url)!.catch(() => {
    pages.delete(url); // The link still works, and the next preview tries again.
    return null;
  });
}

function partsOf(target: Element): Element[] {
  const equation = target.closest(".tb-equation");
  if (equation) return [equation];
  if (target.matches("dt")) {
    let last = target;
    while (last.nextElementSibling?.matches("dt")) last = last.nextElementSibling; // terms that share a meaning
    return [target, ...following(last, (next) => next.matches("dd"))];
  }
  if (target.matches(HEADING)) {
    const parts = [target];
    let length = 0;
    for (const next of following(target, (next) => !next.matches(HEADING))) {
      if (!next.matches(PROSE) || next.matches(LEFT_OUT)) continue;
      // A sentence that leads into a formula is not cut off from it.
      if (length >= ENOUGH && !next.querySelector(":scope > .tb-equation:only-child")) break;
      parts.push(next);
      length += next.textContent.length;
    }
    return parts;
  }
  const marked = [...target.querySelectorAll("[data-tb-excerpt]")];
  if (marked.length) return marked;
  return [target.matches("a, span") ? target.closest("p, li, td, dd") ?? target : target];
}

function* following(start: Element, belongs: (next: Element) => boolean): Generator<Element> {
  for (let next = start.nextElementSibling; next && belongs(next); next = next.nextElementSibling) yield next;
}

/** A copy keeps no id and no tab stop, and its addresses mean what they meant in `base`. */
function detach(element: Element, base: string): void {
  if (element.closest("svg")) return renameParts(element);
  for (const name of ["id", "tabindex", "data-tb-preview", "aria-describedby", "loading"]) {
    element.removeAttribute(name);
  }
  for (const name of ["href", "src"]) {
    const address = element.getAttribute(name);
    if (address !== null) element.setAttribute(name, new URL(address, base).href);
  }
  if (element.matches("a")) element.setAttribute("tabindex", "-1");
}

/** A drawing refers to its own parts by id, and must not find the original's, which may be hidden. */
function renameParts(element: Element): void {
  for (const attribute of element.attributes) {
    if (attribute.localName === "id") attribute.value = `preview-${attribute.value}`;
    else if (attribute.localName === "href") attribute.value = attribute.value.replace(/^#/, "#preview-");
    else attribute.value = attribute.value.replaceAll("url(#", "url(#preview-");
  }
}
