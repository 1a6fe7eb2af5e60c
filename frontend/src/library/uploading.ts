import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { counted } from "../shared/format";
import { acceptDrops } from "./drop-zone";
import { bindPlayedOn } from "./played-on";

export interface Stored {
  id: number;
  game: string;
  players: { name: string }[];
  name: string;
  page: string;
  ticks: number;
  earlier_copy?: Stored | null;
}

/** Says whether it has taken a file for another use than as a recording. */
type Divert = (file: File) => Promise<boolean>;

/**
 * Files go one to a request, in turn, so that each shows its own outcome as soon as it has one.
 * Those that were refused go again when the form's choices change.
 */
export function bindUpload(form: HTMLFormElement, onStored: (stored: Stored) => void, divert?: Divert): void {
  const input = find<HTMLInputElement>("[type=file]", form);
  const readForm = bindPlayedOn(form);
  const unstored = new Map<HTMLElement, File>();
  let queue = Promise.resolve();

  const enqueue = (row: HTMLElement, file: File) => {
    const body = readForm();
    body.set("files", file);
    queue = queue.then(async () => {
      if (!unstored.has(row)) return;
      showChecking(row, file);
      if (await upload(form, file, body, row, onStored, divert)) unstored.delete(row);
    });
  };
  const add = (file: File) => {
    for (const [row, { name }] of unstored) {
      if (name !== file.name || !row.classList.contains("error")) continue;
      unstored.delete(row);
      row.remove();
    }
    const row = html("li");
    showChecking(row, file);
    find(".upload-log", form).prepend(row);
    unstored.set(row, file);
    enqueue(row, file);
  };

  acceptDrops(input);
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) add(file);
    input.value = "";
  });
  form.addEventListener("change", ({ target }) => {
    if (target !== input) for (const [row, file] of unstored) enqueue(row, file);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
}

function showChecking(row: HTMLElement, file: File): void {
  row.className = "notice";
  row.replaceChildren(html("span", { class: "spinner" }), `Checking ${file.name}…`);
}

function link({ name, page }: Stored): HTMLElement {
  return html("a", { href: page }, name);
}

async function upload(
  form: HTMLFormElement,
  file: File,
  body: FormData,
  row: HTMLElement,
  onStored: (stored: Stored) => void,
  divert?: Divert,
): Promise<boolean> {
  try {
    const limit = Number(form.dataset.maxBytes);
    if (file.size > limit) throw new Error(`the file is over the limit of ${limit / 2 ** 20} MB`);
    if (await divert?.(file)) {
      row.remove();
      return true;
    }
    const [stored] = (await send<{ stored: [Stored] }>("POST", form.action, body)).stored;
    const words = stored.earlier_copy
      ? [" is stored, but it is the same game as ", link(stored.earlier_copy), ", which you already have."]
      : [` is stored: all ${counted(stored.ticks, "tick")} replay exactly.`];
    row.classList.add(stored.earlier_copy ? "warning" : "success");
    row.replaceChildren(html("span", {}, link(stored), ...words));
    onStored(stored);
    return true;
  } catch (error) {
    const cause = (error as Error).message.replace(/^files: /, "");
    row.classList.add("error");
    row.replaceChildren(cause.startsWith(file.name) ? cause : `${file.name}: ${cause}`);
    return false;
  }
}
