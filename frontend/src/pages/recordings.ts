import "../library/library.css";
import { bindDeleteButtons } from "../library/deleting";
import { acceptDrops } from "../library/drop-zone";
import { getPage, send } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { counted } from "../shared/format";

interface Stored {
  name: string;
  page: string;
  ticks: number;
}

const refreshList = coalesced(async () => {
  const fresh = find("#recordings", await getPage(location.href));
  find("#recordings").replaceWith(fresh);
});

/** Files go one to a request, in turn, so that each shows its own outcome as soon as it has one. */
function bindUpload(form: HTMLFormElement): void {
  const input = find<HTMLInputElement>("[type=file]", form);
  let queue = Promise.resolve();
  acceptDrops(input);
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) {
      const body = new FormData(form);
      body.set("files", file);
      const row = html(
        "li",
        { class: "notice" },
        html("span", { class: "spinner" }),
        `Checking ${file.name}…`,
      );
      find(".upload-log", form).prepend(row);
      queue = queue.then(() => upload(form, file, body, row));
    }
    input.value = "";
  });
}

async function upload(form: HTMLFormElement, file: File, body: FormData, row: HTMLElement): Promise<void> {
  try {
    const limit = Number(form.dataset.maxBytes);
    if (file.size > limit) throw new Error(`the file is over the limit of ${limit / 2 ** 20} MB`);
    const { stored } = await send<{ stored: [Stored] }>("POST", form.action, body);
    const [{ name, page, ticks }] = stored;
    row.classList.add("success");
    row.replaceChildren(
      html(
        "span",
        {},
        html("a", { href: page }, name),
        ` is stored: all ${counted(ticks, "tick")} replay exactly.`,
      ),
    );
    refreshList();
  } catch (error) {
    const cause = (error as Error).message.replace(/^files: /, "");
    row.classList.add("error");
    row.replaceChildren(cause.startsWith(file.name) ? cause : `${file.name}: ${cause}`);
  }
}

document.querySelectorAll<HTMLFormElement>("#upload").forEach(bindUpload);
bindDeleteButtons(refreshList);
