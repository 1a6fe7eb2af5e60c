import { type Control, followChoices } from "../run/dependent-form";
import "../run/new.css";
import { find } from "../shared/dom";

const form = find<HTMLFormElement>("#new-roster");
followChoices(form, ["game", "opponent", "across", "up"]);
form.querySelector<Control>("[aria-invalid=true]")?.focus();
