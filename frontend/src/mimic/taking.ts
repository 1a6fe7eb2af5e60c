/** Downloading the bot, saving it to the library, and then playing it. */

import { connectKeeping, type KeptTree, offerToKeep } from "../run/keeping";
import type { Run } from "../run/types";
import { find } from "../shared/dom";
import type { Bot } from "./types";

function offerToPlay(run: Run, { id, name, latest }: KeptTree): void {
  const form = find("#kept");
  Object.assign(find("#kept-link"), { href: `/trees/${id}/`, textContent: name });
  find<HTMLInputElement>("[name=tree_version]", form).value = `${latest.id}`;
  const query = new URLSearchParams({ game: run.game, tree_version: `${latest.id}` });
  find<HTMLAnchorElement>("#play-it").href = `/play/?${query}`;
  form.hidden = false;
}

/** Returns the function that says which bot is meant. */
export function connectTaking(run: Run): (bot: Bot) => void {
  connectKeeping(run, (kept) => offerToPlay(run, kept));
  return ({ tree, generation }) => {
    find("#keep").onclick = () => offerToKeep(run, tree, `generation ${generation}`);
    const download = find<HTMLAnchorElement>("#download");
    download.href = `data:text/plain;charset=utf-8,${encodeURIComponent(tree)}`;
    download.download = `run-${run.id}-generation-${generation}.bt`;
    for (const control of document.querySelectorAll(".needs-bot")) control.classList.remove("needs-bot");
  };
}
