import { send } from "../shared/api";
import { toastError } from "../shared/toast";

/** Buttons with `data-delete` (an API address) and `data-question`, present now or added later. */
export function bindDeleteButtons(onDeleted: () => void): void {
  addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-delete]");
    if (!button || !confirm(button.dataset.question)) return;
    send("DELETE", button.dataset.delete ?? "").then(onDeleted, toastError);
  });
}
