/** The buttons that pause, resume, extend and cancel. The socket brings word of their effect. */

import { send } from "../shared/api";
import { find } from "../shared/dom";
import { toastError } from "../shared/toast";
import type { Run, RunAction } from "./types";

const ACTIONS: RunAction[] = ["pause", "resume", "extend", "cancel"];

function askFirst(action: RunAction, onConfirm: () => void): void {
  const dialog = find<HTMLDialogElement>(`#${action}-dialog`);
  find(`#${action}`).addEventListener("click", () => {
    dialog.returnValue = "";
    dialog.showModal();
  });
  dialog.addEventListener("close", () => dialog.returnValue === "confirm" && onConfirm());
}

export function connectActions(runUrl: string): void {
  const request = (action: RunAction, body?: object) =>
    send("POST", `${runUrl}${action}/`, body).catch(toastError);
  find("#pause").addEventListener("click", () => request("pause"));
  find("#resume").addEventListener("click", () => request("resume"));
  askFirst("cancel", () => request("cancel"));
  askFirst("extend", () =>
    request("extend", { generations: find<HTMLInputElement>("#more-generations").valueAsNumber }),
  );
}

export function showActions(run: Run): void {
  for (const action of ACTIONS) find(`#${action}`).hidden = !run.actions.includes(action);
}
