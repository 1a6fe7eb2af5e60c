import { acceptDrops } from "../library/drop-zone";
import type { Api } from "../shared/schema";
import "../library/library.css";
import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { withProgress } from "../shared/progress";

type Imported = Api<"Imported">;

const form = find<HTMLFormElement>("#import");
const input = find<HTMLInputElement>("[type=file]", form);
const notice = find(".notice", form);

function say(tone: string, ...words: (string | Node)[]): void {
  notice.hidden = false;
  notice.className = `notice ${tone}`;
  notice.replaceChildren(...words);
}

async function upload(file: File): Promise<Imported> {
  if (file.size > Number(form.dataset.maxBytes))
    throw new Error(`${file.name} is too large to upload. On the server, use: bt-studio import`);
  say("", html("span", { class: "spinner" }), `Checking everything in ${file.name}…`);
  return withProgress("import_archive", "Importing", send("POST", form.action, new FormData(form)));
}

acceptDrops(input);
input.addEventListener("change", async () => {
  const file = input.files?.[0];
  if (!file) return;
  try {
    const { kind, name, page } = await upload(file);
    say("success", html("span", {}, `Imported the ${kind} `, html("a", { href: page }, name), "."));
  } catch (error) {
    say("error", (error as Error).message);
  }
  input.value = "";
});
