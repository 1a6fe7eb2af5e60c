import { type Control, followChoices } from "../run/dependent-form";
import "../run/new.css";
import { find } from "../shared/dom";

const form = find<HTMLFormElement>("#new-run");
followChoices(form, ["preset", "game", "method", "opponent"]);
form.querySelector<Control>("[aria-invalid=true]")?.focus();
