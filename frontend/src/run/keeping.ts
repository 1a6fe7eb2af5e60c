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

export interface KeptTree {
  id: number;
  name: string;
  latest: { id: number };
}

export function connectKeeping({ project, game }: Run, onKept = (_: KeptTree) => {}): void {
  onDialogSubmit(find("#save-dialog"), async (fields) => {
    const kept = await send<KeptTree>("POST", "/api/trees/", {
      ...fields,
      project,
      game,
      tree: keptText,
    });
    toast("Saved to the library.", "success", html("a", { href: `/trees/${kept.id}/` }, "Open it"));
    onKept(kept);
  });
}
