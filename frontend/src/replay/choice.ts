/** The form that picks which individual to watch, and on which seed. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { toastError } from "../shared/toast";

const RANDOM_SEEDS = 1_000_000;

export function bindChoice(form: HTMLFormElement): void {
  const field = (name: string) => find<HTMLInputElement>(`[name=${name}]`, form);
  // An individual's number means nothing in another generation, so start from that one's fittest.
  field("generation").addEventListener("input", () => {
    field("individual").value = "";
  });
  find("[data-control=random-seed]", form).addEventListener("click", () => {
    field("seed").valueAsNumber = Math.floor(Math.random() * RANDOM_SEEDS);
    form.requestSubmit();
  });
}

/** The button's data names the game on the screen, whatever has been typed into the form since. */
export function bindSave(button: HTMLButtonElement): void {
  button.addEventListener("click", async () => {
    const { url = "", run, generation, individual, seed } = button.dataset;
    button.disabled = true;
    try {
      const { page } = await send<{ page: string }>("POST", url, { run, generation, individual, seed });
      const link = html("a", { class: "button", href: page }, "Saved: open the recording");
      button.replaceWith(link);
      link.focus();
    } catch (error) {
      button.disabled = false;
      toastError(error);
    }
  });
}
