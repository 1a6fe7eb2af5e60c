/** The part of the upload form that gives maps to files without their own. */

import { find, html, pageData } from "../shared/dom";

interface Offer {
  label: string;
  field: string;
  value: string | number;
  maps: string[];
}

/** Returns what reads the whole form as the API takes it. */
export function bindPlayedOn(form: HTMLFormElement): () => FormData {
  const offers = pageData<Offer[]>("map-offers");
  const sets = find<HTMLSelectElement>("#map-set", form);
  const maps = find<HTMLSelectElement>("#map", form);
  const unchosen = find("option", maps);
  const chosen = () => offers[sets.selectedIndex - 1];
  sets.append(...offers.map(({ label }) => html("option", {}, label)));
  sets.addEventListener("change", () => {
    maps.replaceChildren(
      unchosen,
      ...(chosen()?.maps ?? []).map((name) => html("option", { value: name }, name)),
    );
    maps.value = "";
    maps.disabled = !chosen();
  });
  return () => {
    const body = new FormData(form);
    const offer = chosen();
    if (offer) body.set(offer.field, `${offer.value}`);
    return body;
  };
}
