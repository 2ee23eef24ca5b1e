/** Live plots. Their code is fetched only by a page that has one. */

export function mountExplore(root: HTMLElement, signal: AbortSignal): void {
  const blocks = root.querySelectorAll<HTMLElement>("[data-tb-explore]");
  if (!blocks.length) return;
  import("./block.ts").then(({ mountBlock }) => {
    if (!signal.aborted) blocks.forEach((block) => mountBlock(block, signal));
  });
}
