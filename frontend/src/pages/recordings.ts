import "../library/library.css";
import { bindDeleteButtons } from "../library/deleting";
import { bindUpload, type Stored } from "../library/uploading";
import { getPage, send } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { toastError } from "../shared/toast";

const refreshList = coalesced(async () => {
  const fresh = find("#recordings", await getPage(location.href));
  find("#recordings").replaceWith(fresh);
});

function bindExample(button: HTMLButtonElement): void {
  button.addEventListener("click", async () => {
    const { url = "", game, name } = button.dataset;
    button.disabled = true;
    button.replaceChildren(html("span", { class: "spinner" }), "Adding");
    try {
      const { page } = await send<Stored>("POST", url, { game, name });
      const link = html(
        "a",
        { class: "button small primary", href: page, "aria-label": `Watch ${name}` },
        "Watch",
      );
      button.replaceWith(link);
      link.focus();
      refreshList();
    } catch (error) {
      button.disabled = false;
      button.replaceChildren("Add");
      toastError(error);
    }
  });
}

for (const form of document.querySelectorAll<HTMLFormElement>("#upload")) bindUpload(form, refreshList);
document.querySelectorAll<HTMLButtonElement>("#examples button").forEach(bindExample);
bindDeleteButtons(refreshList);
