import { type Control, followChoices } from "../run/dependent-form";
import "../run/new.css";
import { find } from "../shared/dom";

const TARGETS = ["target_win_rate", "target_score", "ladder"];
const form = find<HTMLFormElement>("#new-run");
form.addEventListener("change", ({ target }) => {
  // With no method named, the server offers the one that suits the new game.
  if ((target as Control).name === "game") find<HTMLSelectElement>("[name=method]", form).value = "";
  // A target is measured against a fixed opponent.
  const opponent = form.querySelector<HTMLSelectElement>("[name=opponent]");
  const { name, value } = target as Control;
  if (TARGETS.includes(name) && value && opponent?.value === "self") {
    opponent.value = opponent.dataset.fixed ?? "";
    opponent.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
followChoices(form, ["preset", "game", "method", "opponent"]);
form.querySelector<Control>("[aria-invalid=true]")?.focus();
