/** Measures each display before printing, so that print.css can shrink one that is wider than the paper. */

export function mountPrinting(root: HTMLElement, signal: AbortSignal): void {
  addEventListener("beforeprint", () => {
    const levels = root.querySelectorAll<HTMLElement>(".tb-level");
    const formulas = [...root.querySelectorAll<MathMLElement>(".tb-equation__body > math")];
    const top = scrollY;
    for (const level of levels) level.style.display = "block";
    const widths = formulas.map(widthInEms);
    for (const level of levels) level.style.display = "";
    scrollTo(0, top);
    formulas.forEach((formula, index) => formula.style.setProperty("--tb-ems", String(widths[index] || 1)));
  }, { signal });
}

function widthInEms(formula: MathMLElement): number {
  const left = formula.firstElementChild?.getBoundingClientRect().left ?? 0;
  const right = formula.lastElementChild?.getBoundingClientRect().right ?? 0;
  return (right - left) / parseFloat(getComputedStyle(formula).fontSize);
}
