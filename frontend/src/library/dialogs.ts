import { find } from "../shared/dom";

/** Hands a dialog's fields to `act`. It closes when that succeeds, and otherwise shows why not. */
export function onDialogSubmit(dialog: HTMLDialogElement, act: (fields: object) => Promise<void>): void {
  const form = find<HTMLFormElement>("form", dialog);
  const fault = find("[role=alert]", dialog);
  const submit = find<HTMLButtonElement>("[type=submit]", dialog);
  find("[data-close]", dialog).addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => fault.toggleAttribute("hidden", true));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await act(Object.fromEntries(new FormData(form)));
      dialog.close();
    } catch (error) {
      fault.textContent = (error as Error).message;
      fault.hidden = false;
    }
    submit.disabled = false;
  });
}
