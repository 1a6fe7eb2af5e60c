/** The form that picks which tree to watch, and in which game. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import type { Api } from "../shared/schema";
import { toastError } from "../shared/toast";

const RANDOM_SEEDS = 1_000_000;

export function bindChoice(form: HTMLFormElement): void {
  // An individual's number means nothing in another generation, nor a map's name in another set.
  for (const [source, dependent] of [
    ["generation", "individual"],
    ["map_set", "map"],
  ]) {
    form.querySelector(`[name=${source}]`)?.addEventListener("input", () => {
      const stale = form.querySelector<HTMLInputElement>(`[name=${dependent}]`);
      if (stale) stale.value = "";
    });
  }
  find("[data-control=random-seed]", form).addEventListener("click", () => {
    find<HTMLInputElement>("[name=seed]", form).valueAsNumber = Math.floor(Math.random() * RANDOM_SEEDS);
    form.requestSubmit();
  });
}

/** The button's data names the game on the screen, whatever has been typed into the form since. */
export function bindSave(button: HTMLButtonElement): void {
  button.addEventListener("click", async () => {
    const { url = "", subject } = button.dataset;
    const game = Object.fromEntries(new URLSearchParams(subject));
    button.disabled = true;
    try {
      const { page } = await send<Api<"Recording">>("POST", url, game);
      const link = html("a", { class: "button", href: page }, "Saved: open the recording");
      button.replaceWith(link);
      link.focus();
    } catch (error) {
      button.disabled = false;
      toastError(error);
    }
  });
}
