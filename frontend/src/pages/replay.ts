import "../replay/replay.css";
import "../replay/debugger.css";
import { bindNaming } from "../library/naming";
import { bindRenaming } from "../library/renaming";
import { bindTakeOver } from "../play/take-over";
import { bindChoice, bindSave } from "../replay/choice";
import { startPlayer } from "../replay/player";
import { find } from "../shared/dom";

startPlayer(find(".replay"));
bindTakeOver(find(".replay"));
bindRenaming();
bindNaming(
  () => [Number(find("[data-name-player]").dataset.namePlayer)],
  () => location.reload(),
);
document.querySelectorAll<HTMLFormElement>(".replay-choice").forEach(bindChoice);
document.querySelectorAll<HTMLButtonElement>("[data-control=save]").forEach(bindSave);

for (const menu of document.querySelectorAll<HTMLDetailsElement>(".replay-downloads")) {
  addEventListener("click", ({ target }) => {
    if (!find("summary", menu).contains(target as Node)) menu.open = false;
  });
}
