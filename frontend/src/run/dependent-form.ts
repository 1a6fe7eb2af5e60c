/** The server knows which fields, defaults and help go with a choice, so each choice asks it again. */

import { getPage } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find } from "../shared/dom";

export type Control = HTMLInputElement | HTMLSelectElement;

function control(form: HTMLFormElement, name: string): Control | null {
  return form.elements.namedItem(name) as Control | null;
}

/** Gives a fresh control what the user has entered in the one that it replaces. */
function carryOver(form: HTMLFormElement, fresh: Control): void {
  const old = control(form, fresh.name);
  if (!old || fresh.type === "radio") return; // A radio button is a choice, which the server has followed.
  if (fresh instanceof HTMLInputElement && fresh.type === "checkbox") {
    fresh.checked = new FormData(form).getAll(fresh.name).includes(fresh.value);
    return;
  }
  const isOffered = !("options" in fresh) || [...fresh.options].some((option) => option.value === old.value);
  if (isOffered) fresh.value = old.value;
}

/** When one of `choices` changes, the form's `data-dependent` parts are fetched afresh from its action. */
export function followChoices(form: HTMLFormElement, choices: string[], onFresh = (_: Document) => {}): void {
  function address(): string {
    const url = new URL(form.action);
    for (const name of choices) url.searchParams.set(name, control(form, name)?.value ?? "");
    return url.href;
  }

  const refresh = coalesced(async () => {
    const asked = address();
    const page = await getPage(asked);
    if (address() !== asked) return; // It would undo a later choice, whose own refresh comes next.
    const focused = document.activeElement?.id;
    for (const part of form.querySelectorAll("[data-dependent]")) {
      const fresh = find(`#${part.id}`, page);
      for (const each of fresh.querySelectorAll<Control>("input, select")) carryOver(form, each);
      if (part.hasAttribute("open")) fresh.setAttribute("open", "");
      part.replaceWith(fresh);
    }
    if (focused) document.getElementById(focused)?.focus();
    onFresh(page);
  });
  form.addEventListener("change", (event) => choices.includes((event.target as Control).name) && refresh());
}
