import "../library/library.css";
import { bindDeleteButtons } from "../library/deleting";
import { bindNaming } from "../library/naming";
import type { Stored } from "../library/recording";
import { Uploads } from "../library/uploading";
import { getPage, send } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { toastError } from "../shared/toast";

const boxes = () => [...document.querySelectorAll<HTMLInputElement>("#recordings tbody [type=checkbox]")];
const ticked = () => boxes().flatMap((box) => (box.checked ? [Number(box.value)] : []));

function tick(ids: number[]): void {
  for (const box of boxes()) box.checked = ids.includes(Number(box.value));
  document.querySelector("[data-name-player]")?.toggleAttribute("disabled", !ticked().length);
}

const refreshList = coalesced(async () => {
  const fresh = find("#recordings", await getPage(location.href));
  const ids = ticked();
  find("#recordings").replaceWith(fresh);
  tick(ids);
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

for (const form of document.querySelectorAll<HTMLFormElement>("#upload"))
  new Uploads(form, { stored: refreshList, named: refreshList });
document.querySelectorAll<HTMLButtonElement>("#examples button").forEach(bindExample);
bindDeleteButtons(refreshList);
addEventListener("change", ({ target }) => {
  const { id, checked } = target as HTMLInputElement;
  tick(id === "tick-all" ? boxes().flatMap((box) => (checked ? [Number(box.value)] : [])) : ticked());
});
bindNaming(ticked, () => {
  tick([]);
  refreshList();
});
