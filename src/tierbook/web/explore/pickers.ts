/** Sliders, toggles and choices: the browser's own inputs, each holding an index. */

import type { Published, State } from "./types.ts";

/** Gives a function that makes the inputs show `state`. */
export function mountPickers(
  block: HTMLElement,
  { controls }: Published,
  state: State,
  changed: () => void,
): () => void {
  const shows = [...block.querySelectorAll("input")].map((input) => {
    const name = input.dataset.control!;
    const control = controls.find((control) => control.name === name)!;

    function show(): void {
      const index = state[name] as number;
      if (control.kind === "slider") {
        input.valueAsNumber = index;
        input.ariaValueText = input.nextElementSibling!.textContent = control.texts[index];
      } else {
        input.checked = index === (control.kind === "toggle" ? 1 : Number(input.value));
      }
    }

    input.addEventListener("input", () => {
      state[name] = Number(control.kind === "toggle" ? input.checked : input.value);
      show();
      changed();
    });
    input.disabled = false;
    return show;
  });
  const showAll = () => shows.forEach((show) => show());
  showAll();
  return showAll;
}
