/** Swaps a link for the video, picture or frame that it stands for, once the reader asks. */

export function mountEmbeds(root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLElement>("a[data-tb-embed]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation(); // Instant navigation would follow the link.
    const holder = document.createElement("span");
    holder.className = link.className.replaceAll("tb-embed", "tb-embedded");
    holder.innerHTML = link.dataset.tbEmbed!;
    holder.tabIndex = -1;
    link.replaceWith(holder);
    holder.focus();
  }, { signal });
}
