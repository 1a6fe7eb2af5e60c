import type { Api } from "../shared/schema";
import "../editor/history.css";
import { acceptDrops } from "../library/drop-zone";
import "../library/library.css";
import { getPage, send } from "../shared/api";
import { find, html } from "../shared/dom";
import { toastError } from "../shared/toast";

async function imported(form: HTMLFormElement, file: File): Promise<HTMLElement> {
  const body = new FormData(form);
  body.set("file", file);
  try {
    const { id, name, latest } = await send<Api<"NamedTreeDetail">>("POST", form.action, body);
    const outcome = latest.problem
      ? ` is imported, but cannot run: ${latest.problem.cause}`
      : " is imported.";
    const text = html("p", {}, html("a", { href: `/trees/${id}/` }, name), outcome);
    return html("li", { class: `notice ${latest.problem ? "warning" : "success"}` }, text);
  } catch (error) {
    const { message } = error as Error;
    return html(
      "li",
      { class: "notice error" },
      message.includes(file.name) ? message : `${file.name}: ${message}`,
    );
  }
}

function bindImport(form: HTMLFormElement): void {
  const input = find<HTMLInputElement>("[type=file]", form);
  const log = find(".upload-log", form);
  acceptDrops(input);
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    log.replaceChildren();
    for (const file of files) log.append(await imported(form, file));
    getPage(location.href).then((fresh) => find("#library").replaceWith(find("#library", fresh)), toastError);
  });
}

document.querySelectorAll<HTMLFormElement>("#import").forEach(bindImport);
