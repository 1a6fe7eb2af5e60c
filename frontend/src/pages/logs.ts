import "../logs/logs.css";
import { acceptDrops } from "../library/drop-zone";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import { onSubmit } from "../shared/forms";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";

const form = document.querySelector<HTMLFormElement>("#upload");
if (form) {
  const input = find<HTMLInputElement>("[type=file]", form);
  acceptDrops(input);
  input.addEventListener("change", () => input.files?.length && form.requestSubmit());
  onSubmit(form, async () => {
    const [files, body] = [[...(input.files ?? [])], new FormData(form)];
    input.value = "";
    if (files.length > 1) throw new Error("Give one log. Join several into one file.");
    if ((files[0]?.size ?? 0) > Number(form.dataset.maxBytes))
      throw new Error("The file is too large to send. Gzip it, or use: bt-studio mimic LOG --action COLUMN");
    find("[role=alert]", form).hidden = true;
    find("#sending").hidden = false;
    try {
      await leaveFor((await send<Api<"Log">>("POST", form.action, body)).page);
    } finally {
      find("#sending").hidden = true;
    }
  });
}
