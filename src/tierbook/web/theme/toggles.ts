/** The theme's buttons are labels of hidden checkboxes. */

export function makeButton(label: HTMLLabelElement, name?: string | null): void {
  label.setAttribute("role", "button");
  label.tabIndex = 0;
  if (name) label.setAttribute("aria-label", name);
  // The theme itself answers Enter.
  label.onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    label.click();
  };
}

export function showExpanded(label: HTMLLabelElement): void {
  const toggle = label.control as HTMLInputElement;
  label.setAttribute("aria-expanded", String(toggle.checked || toggle.indeterminate));
}
