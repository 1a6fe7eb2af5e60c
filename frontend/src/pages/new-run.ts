import { type Control, followChoices } from "../run/dependent-form";
import "../run/new.css";
import { find } from "../shared/dom";

const form = find<HTMLFormElement>("#new-run");
form.addEventListener("change", ({ target }) => {
  // With no method named, the server offers the one that suits the new game.
  if ((target as Control).name === "game") find<HTMLSelectElement>("[name=method]", form).value = "";
});
followChoices(form, ["preset", "game", "method", "opponent"]);
form.querySelector<Control>("[aria-invalid=true]")?.focus();
