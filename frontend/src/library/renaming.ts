import { send } from "../shared/api";
import { find } from "../shared/dom";
import { onDialogSubmit } from "./dialogs";

/** A button with `data-rename`, present now or added later, opens templates/parts/rename.html. */
export function bindRenaming(): void {
  const dialog = document.querySelector<HTMLDialogElement>("#rename-dialog");
  if (!dialog) return;
  const form = find<HTMLFormElement>("form", dialog);
  addEventListener("click", ({ target }) => {
    if (!(target as Element).closest("[data-rename]")) return;
    form.reset();
    dialog.showModal();
    find<HTMLInputElement>("input", form).select();
  });
  onDialogSubmit(dialog, async (fields) => {
    await send("PATCH", form.action, fields);
    location.reload();
  });
}
