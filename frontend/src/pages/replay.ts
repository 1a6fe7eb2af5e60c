import "../replay/replay.css";
import "../replay/debugger.css";
import { bindChoice, bindSave } from "../replay/choice";
import { startPlayer } from "../replay/player";
import { find } from "../shared/dom";

startPlayer(find(".replay"));
document.querySelectorAll<HTMLFormElement>(".replay-choice").forEach(bindChoice);
document.querySelectorAll<HTMLButtonElement>("[data-control=save]").forEach(bindSave);
