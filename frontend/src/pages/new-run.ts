/** The server knows which fields, defaults and help go with a choice, so each choice asks it again. */

import "../run/new.css";
import { getPage } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find } from "../shared/dom";

type Control = HTMLInputElement | HTMLSelectElement;

const CHOICES = ["preset", "game", "method", "opponent"];
const form = find<HTMLFormElement>("#new-run");

function control(name: string): Control | null {
  return form.elements.namedItem(name) as Control | null;
}

/** Gives a fresh control what the user has entered in the one that it replaces. */
function carryOver(fresh: Control): void {
  if (fresh instanceof HTMLInputElement && fresh.type === "checkbox") {
    fresh.checked = new FormData(form).getAll(fresh.name).includes(fresh.value);
    return;
  }
  const value = control(fresh.name)?.value;
  const isOffered = !("options" in fresh) || [...fresh.options].some((option) => option.value === value);
  if (value !== undefined && isOffered) fresh.value = value;
}

async function refresh(): Promise<void> {
  const query = new URLSearchParams(CHOICES.map((name) => [name, control(name)?.value ?? ""]));
  const page = await getPage(`${form.action}?${query}`);
  const focused = document.activeElement?.id;
  for (const part of form.querySelectorAll("[data-dependent]")) {
    const fresh = find(`#${part.id}`, page);
    fresh.querySelectorAll<Control>("input, select").forEach(carryOver);
    part.replaceWith(fresh);
  }
  if (focused) document.getElementById(focused)?.focus();
}

const refreshSoon = coalesced(refresh);
form.addEventListener("change", (event) => CHOICES.includes((event.target as Control).name) && refreshSoon());
form.querySelector<Control>("[aria-invalid=true]")?.focus();
