/** The list's filters, order and page. The address is their one record. */

import { find } from "../shared/dom";

const TYPING_PAUSE_MS = 200;
type Control = HTMLInputElement | HTMLSelectElement;

function controls(): Control[] {
  return [...document.querySelectorAll<Control>("#filters [name]")];
}

function isBox(control: Control): control is HTMLInputElement {
  return control.type === "checkbox";
}

function fillFromAddress(): void {
  const query = new URLSearchParams(location.search);
  for (const control of controls()) {
    const value = query.get(control.name) ?? "";
    if (isBox(control)) control.checked = value === control.value;
    else if ("options" in control && ![...control.options].some((each) => each.value === value))
      control.add(new Option(control.name === "ordering" ? "By a column" : value, value, true, true));
    else control.value = value;
  }
}

function addressFromForm(): URL {
  const url = new URL(location.href);
  url.searchParams.delete("page");
  for (const control of controls()) {
    const value = isBox(control) && !control.checked ? "" : control.value.trim();
    if (value) url.searchParams.set(control.name, value);
    else url.searchParams.delete(control.name);
  }
  return url;
}

export function connectFilters(refresh: () => Promise<void>): void {
  let pause = 0;

  function load(afterMs = 0): void {
    find(".run-list").setAttribute("aria-busy", "true");
    clearTimeout(pause);
    pause = setTimeout(refresh, afterMs);
  }

  addEventListener("popstate", () => {
    fillFromAddress();
    load();
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-query]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    fillFromAddress();
    load();
  });

  const form = document.querySelector("#filters");
  if (!form) return;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    // Going back should undo a choice, not a keystroke.
    const isTyped = target instanceof HTMLInputElement && !isBox(target);
    history[isTyped ? "replaceState" : "pushState"](null, "", addressFromForm());
    load(isTyped ? TYPING_PAUSE_MS : 0);
  });
  find("#more-filters").addEventListener("click", () => {
    const isHidden = find("#folded-filters").toggleAttribute("hidden");
    find("#more-filters").setAttribute("aria-expanded", `${!isHidden}`);
  });
}
