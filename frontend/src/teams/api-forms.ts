/** Forms with `data-method`, sent to the API. `data-then` says where to go, else the page is refreshed. */

import { getPage, send } from "../shared/api";
import { find } from "../shared/dom";
import { leaveFor } from "../shared/navigation";
import { copy, toast, toastError } from "../shared/toast";

type Answer = Record<string, string> | undefined;

/** Takes the parts that may have changed from a fresh copy of the page, keeping the focus. */
async function refresh(): Promise<void> {
  const fresh = await getPage(location.pathname);
  const focused = document.activeElement?.id;
  for (const part of document.querySelectorAll("[data-fresh]"))
    part.replaceWith(fresh.getElementById(part.id) ?? "");
  if (focused) document.getElementById(focused)?.focus();
}

/** The server keeps only a hash, so this is the one time that the secret is seen. */
function reveal(box: HTMLElement, answer: Answer): void {
  const field = find<HTMLInputElement>("input", box);
  field.value = answer?.[field.name] ?? "";
  find("button", box).onclick = () => copy(field.value, box.dataset.what ?? "");
  box.hidden = false;
  field.select();
  addEventListener("pagehide", () => {
    field.value = "";
    box.hidden = true;
  });
}

async function submit(form: HTMLFormElement): Promise<void> {
  const { method, then, reveals, done } = form.dataset;
  const fields = Object.fromEntries(new FormData(form));
  const answer = await send<Answer>(method as "POST" | "PATCH" | "DELETE", form.action, fields);
  if (then) return leaveFor(then === "answer" ? (answer?.page ?? "") : then);
  if (reveals) {
    form.reset();
    reveal(find(reveals), answer);
  }
  await refresh();
  if (done) toast(done);
}

export function bindApiForms(): void {
  const busy = new Set<HTMLFormElement>();
  addEventListener("submit", async (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.dataset.method) return;
    event.preventDefault();
    if (busy.has(form) || (form.dataset.question && !confirm(form.dataset.question))) return;
    busy.add(form);
    await submit(form).catch(toastError);
    busy.delete(form);
  });
}
