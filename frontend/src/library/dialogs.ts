import { find } from "../shared/dom";
import { onSubmit } from "../shared/forms";

/** Hands a dialog's fields to `act`. It closes when that succeeds, and otherwise shows why not. */
export function onDialogSubmit(dialog: HTMLDialogElement, act: (fields: object) => Promise<void>): void {
  const form = find<HTMLFormElement>("form", dialog);
  const fault = find("[role=alert]", dialog);
  find("[data-close]", dialog).addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => fault.toggleAttribute("hidden", true));
  onSubmit(form, async () => {
    await act(Object.fromEntries(new FormData(form)));
    dialog.close();
  });
}
