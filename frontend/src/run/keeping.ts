/** Saving an individual or a mined subtree to the project's library. */

import { onDialogSubmit } from "../library/dialogs";
import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { toast } from "../shared/toast";
import type { Run } from "./types";

let keptText = "";

/** Opens the dialog for a tree. `what` names it within its run. */
export function offerToKeep(run: Run, text: string, what: string): void {
  keptText = text;
  find<HTMLInputElement>("#save-name").value = `Run ${run.id}, ${what}`;
  find<HTMLInputElement>("#save-note").value = `From run ${run.id}, “${run.name}”: ${what}`;
  find<HTMLDialogElement>("#save-dialog").showModal();
}

export function connectKeeping({ project, game }: Run): void {
  onDialogSubmit(find("#save-dialog"), async (fields) => {
    const { id } = await send<{ id: number }>("POST", "/api/trees/", {
      ...fields,
      project,
      game,
      tree: keptText,
    });
    toast("Saved to the library.", "success", html("a", { href: `/trees/${id}/` }, "Open it"));
  });
}
