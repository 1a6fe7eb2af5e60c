/** Saving an individual or a mined subtree to the project's library. */

import { onDialogSubmit } from "../library/dialogs";
import { versionsAfter, warnOf } from "../library/newer";
import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import type { Api } from "../shared/schema";
import { toast, toastError } from "../shared/toast";
import type { Run } from "./types";

let keptText = "";

/** The starting tree whose next version is to be saved, if one is chosen. */
function chosenSeed(): { id: number; base: number; name: string } | undefined {
  const option = document.querySelector<HTMLOptionElement>("#save-as option[data-base]:checked");
  return option
    ? { id: +option.value, base: Number(option.dataset.base), name: `${option.dataset.name}` }
    : undefined;
}

async function showChoice(): Promise<void> {
  const [seed, name] = [chosenSeed(), find<HTMLInputElement>("#save-name")];
  name.disabled = !!seed;
  (name.parentElement as HTMLElement).hidden = !!seed;
  const newer = seed ? await versionsAfter(seed.id, seed.base) : [];
  if (seed?.id === chosenSeed()?.id) warnOf(newer, find("#save-behind"), "this run");
}

/** Opens the dialog for a tree. `what` names it within its run. */
export function offerToKeep(run: Run, text: string, what: string): void {
  keptText = text;
  find<HTMLInputElement>("#save-name").value = `Run ${run.id}, ${what}`;
  find<HTMLInputElement>("#save-note").value = `From run ${run.id}, “${run.name}”: ${what}`;
  showChoice().catch(toastError);
  find<HTMLDialogElement>("#save-dialog").showModal();
}

export type KeptTree = Pick<Api<"NamedTreeDetail">, "id" | "name"> & { latest: { id: number } };

async function keep({ id: run, project, game }: Run, fields: object): Promise<[KeptTree, string]> {
  const [seed, content] = [chosenSeed(), { ...fields, run, tree: keptText }];
  if (!seed)
    return [await send("POST", "/api/trees/", { ...content, project, game }), "Saved to the library."];
  const latest = await send<Api<"SavedVersion">>("POST", `/api/trees/${seed.id}/versions/`, {
    ...content,
    base: seed.base,
  });
  const missed = latest.missed.at(-1);
  const without = missed ? `, without the changes of version ${missed.number}` : "";
  return [{ ...seed, latest }, `Saved as version ${latest.number}${without}.`];
}

export function connectKeeping(run: Run, onKept = (_: KeptTree) => {}): void {
  document.querySelector("#save-as")?.addEventListener("change", () => showChoice().catch(toastError));
  onDialogSubmit(find("#save-dialog"), async (fields) => {
    const [kept, news] = await keep(run, fields);
    toast(news, "success", html("a", { href: `/trees/${kept.id}/` }, "Open it"));
    onKept(kept);
  });
}
