/** The export menu, which converts the draft as it stands. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import type { Api } from "../shared/schema";
import type { Session } from "./session";

function download({ text, zip, filename }: Api<"Converted">): void {
  const content = zip === null ? text : Uint8Array.from(atob(zip), (each) => each.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: filename }).click();
  URL.revokeObjectURL(href);
}

export function connectExports(session: Session): void {
  const menu = find<HTMLDetailsElement>("#export");
  const refusal = find("#export-refusal");
  session.follow(["typed"], () => {
    refusal.hidden = true;
  });
  addEventListener("click", ({ target }) => menu.contains(target as Node) || menu.removeAttribute("open"));
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && menu.removeAttribute("open"));
  for (const button of menu.querySelectorAll("button")) {
    button.addEventListener("click", async () => {
      await session.settled();
      const { game, name } = session.page;
      try {
        const body = { text: session.text, to: button.value, game, name };
        download(await send<Api<"Converted">>("POST", "/api/convert/", body));
        refusal.hidden = true;
      } catch (error) {
        refusal.textContent = `Not exported as ${button.dataset.title}. ${(error as Error).message}`;
        refusal.hidden = false;
      }
      menu.open = false;
    });
  }
}
