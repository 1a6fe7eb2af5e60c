import "../history/compare.css";
import { type Comparison, keyOf } from "../history/comparison";
import { showCurves } from "../history/curves";
import { showDistributions } from "../history/distributions";
import { showTrees } from "../history/trees";
import { getPage } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find, pageData } from "../shared/dom";

const comparison = pageData<Comparison>("comparison");

function searchAsTyped(form: HTMLFormElement): void {
  const search = coalesced(async () => {
    const url = new URL(location.href);
    url.searchParams.set("q", find<HTMLInputElement>("[name=q]", form).value);
    find("#suggestions").replaceWith(find("#suggestions", await getPage(url.href)));
  });
  form.addEventListener("input", search);
}

/** Adding or removing a run keeps the curves as they have been chosen since the page came. */
function keepView({ target }: MouseEvent): void {
  const link = (target as Element).closest<HTMLAnchorElement>("a[href^='?']");
  if (!link) return;
  const query = new URLSearchParams(location.search);
  query.set("runs", new URL(link.href).searchParams.get("runs") ?? "");
  query.delete("q");
  link.search = `${query}`.replaceAll("%2C", ",");
}

addEventListener("click", keepView);
for (const place of document.querySelectorAll<HTMLElement>("[data-key]"))
  place.replaceChildren(keyOf(comparison, Number(place.dataset.key)));
const adding = document.querySelector<HTMLFormElement>("#adding");
if (adding) searchAsTyped(adding);
if (comparison.runs.length > 0) {
  showCurves(comparison);
  showDistributions(comparison);
}
if (comparison.runs.length > 1) showTrees(comparison);
