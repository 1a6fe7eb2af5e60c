/** The server knows which fields, defaults and help go with a choice, so each choice asks it again. */

import { getPage } from "../shared/api";
import { persistent } from "../shared/coalesced";
import { find } from "../shared/dom";
import { setQuery } from "../shared/url";

export type Control = HTMLInputElement | HTMLSelectElement;
type Entered = Map<string, string[]>;

function controls(within: ParentNode): Control[] {
  return [...within.querySelectorAll<Control>(":is(input, select)[name]:enabled")];
}

/** A field that a choice takes away keeps its entry, for when another brings it back. */
function note(form: HTMLFormElement, entered: Entered): void {
  const data = new FormData(form);
  for (const { name, value, dataset } of controls(form)) {
    // A value that the server filled in is no entry: another choice may have another.
    if (value === dataset.offered) entered.delete(name);
    else entered.set(name, data.getAll(name).map(String));
  }
}

/** Gives a fresh control what was entered under its name. Returns whether that changed it. */
function carryOver(fresh: Control, entered: Entered): boolean {
  const values = entered.get(fresh.name);
  if (!values || fresh.type === "radio") return false; // The server has followed such a choice.
  if (fresh instanceof HTMLInputElement && fresh.type === "checkbox") {
    fresh.checked = values.includes(fresh.value);
    return fresh.checked !== fresh.defaultChecked;
  }
  const [value = "", offered] = [values[0], fresh.value];
  if (!("options" in fresh) || [...fresh.options].some((option) => option.value === value))
    fresh.value = value;
  return fresh.value !== offered;
}

/** On Back or a reload. An entry is not left folded away unseen. */
function restore(form: HTMLFormElement, entered: Entered): void {
  for (const control of [...form.querySelectorAll("[data-dependent]")].flatMap(controls))
    if (carryOver(control, entered)) control.closest("details")?.setAttribute("open", "");
}

/** When one of `choices` changes, the form's `data-dependent` parts are fetched afresh from its action. */
export function followChoices(form: HTMLFormElement, choices: string[], onFresh = (_: Document) => {}): void {
  const entered: Entered = history.state?.entered ?? new Map();

  function chosen(): Record<string, string> {
    const data = new FormData(form);
    return Object.fromEntries(choices.map((name) => [name, `${data.get(name) ?? ""}`]));
  }

  function address(): string {
    const url = new URL(form.dataset.source ?? form.action, location.href);
    for (const [name, value] of Object.entries(chosen())) url.searchParams.set(name, value);
    return url.href;
  }

  function replaceParts(page: Document): void {
    const focused = document.activeElement?.id;
    const before = new Map(controls(form).map((each) => [each.name, each.closest("[data-dependent]")?.id]));
    note(form, entered);
    for (const part of form.querySelectorAll("[data-dependent]")) {
      const fresh = find(`#${part.id}`, page);
      const filled = controls(fresh).filter((each) => carryOver(each, entered));
      if (part.hasAttribute("open")) fresh.setAttribute("open", "");
      part.replaceWith(fresh);
      // An entry that has moved is not folded away unseen.
      if (filled.some(({ name }) => before.get(name) !== fresh.id))
        fresh.closest("details")?.setAttribute("open", "");
    }
    if (focused) document.getElementById(focused)?.focus();
  }

  const refresh = persistent(async () => {
    const asked = address();
    const page = await getPage(asked);
    if (address() !== asked) return; // It would undo a later choice, whose own refresh comes next.
    replaceParts(page);
    onFresh(page);
  }, [form]);

  /** For Back: the address brings back the fields, and the history what was entered in them. */
  function keep(): void {
    note(form, entered);
    history.replaceState({ ...history.state, entered }, "");
    setQuery(chosen());
  }

  restore(form, entered);
  if (form.querySelector("[role=alert]:not([hidden])")) keep(); // The server has sent the form back.
  form.addEventListener("change", ({ target }) => {
    keep();
    if (choices.includes((target as Control).name)) void refresh();
  });
}
