import { type Control, followChoices } from "../run/dependent-form";
import { find } from "../shared/dom";

const form = find<HTMLFormElement>("#again");
followChoices(form, ["method"]);
form.querySelector<Control>("[aria-invalid=true]")?.focus();
