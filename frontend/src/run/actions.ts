/** The buttons that change a run. The socket brings word of their effect. */

import { bindDeleteButtons } from "../library/deleting";
import { onDialogSubmit } from "../library/dialogs";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import { toastError } from "../shared/toast";
import { connectLabels, showLabels } from "./labels";
import { stoppedEarly } from "./stopping";
import type { Limit, Run, RunAction } from "./types";

/** In the order in which they take over the focus from a button that has gone. */
const ACTIONS: RunAction[] = ["pause", "resume", "extend", "finish", "cancel", "delete"];
const UNITS: Record<Limit, string> = { generations: "generations", minutes: "minutes", max_games: "games" };

function dialogOf(action: string): HTMLDialogElement {
  const dialog = find<HTMLDialogElement>(`#${action}-dialog`);
  find(`#${action}`).addEventListener("click", () => {
    dialog.returnValue = "";
    dialog.showModal();
  });
  return dialog;
}

export function connectActions(runUrl: string): void {
  const request = (action: string) => send("POST", `${runUrl}${action}/`).catch(toastError);
  for (const action of ["pause", "resume", "finish"])
    find(`#${action}`).addEventListener("click", () => request(action));
  const cancelling = dialogOf("cancel");
  cancelling.addEventListener("close", () => cancelling.returnValue && request(cancelling.returnValue));
  onDialogSubmit(dialogOf("extend"), (fields) => send("POST", `${runUrl}extend/`, fields));
  connectLabels(runUrl);
  bindDeleteButtons(() => location.assign("/"));
}

export function showActions(run: Run): void {
  const focused = document.activeElement;
  const buttons = ACTIONS.map((action) => {
    const button = find(`#${action}`);
    button.hidden = !run.actions.includes(action);
    return button;
  });
  if (buttons.some((button) => button === focused && button.hidden))
    buttons.find((button) => !button.hidden)?.focus();
  find("#finish-instead").hidden = !run.actions.includes("finish");
  showLabels(run);
  offerExtension(run);
}

/** In the unit of the limit that ends the run. */
function offerExtension(run: Run): void {
  const { limit } = run.progress;
  const amount = find<HTMLInputElement>("#extension");
  if (find<HTMLDialogElement>("#extend-dialog").open) return;
  find("#extend-lifts").hidden = limit !== "generations" || !stoppedEarly(run);
  if (amount.name === limit) return;
  amount.name = limit;
  amount.value = `${run.settings[limit]}`;
  find("[for=extension]").textContent = `More ${UNITS[limit]}`;
  find("#extend-dialog [type=submit]").textContent = `Add ${UNITS[limit]}`;
}
