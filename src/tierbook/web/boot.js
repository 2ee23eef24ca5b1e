// Runs before the first paint, after the line that sets `tierbook`, so the remembered level never flashes.
{
  const site = globalThis.tierbook;
  site.root = new URL("../..", document.currentScript.src).href;
  site.course ??= new URL(site.root).pathname;
  document.documentElement.classList.add("tb-js");
  try {
    const level = localStorage.getItem(`tierbook:${site.course}:level`);
    if (/^[123]$/.test(level)) document.documentElement.dataset.tbLevel = level;
  } catch {
    // Storage is blocked: the first level opens.
  }
}
