/** The part of the upload form that gives maps to files without their own. */

import { send } from "../shared/api";
import { find, html, pageData } from "../shared/dom";
import type { Api } from "../shared/schema";

interface Offer {
  label: string;
  field: string;
  value: string | number;
  maps: string[];
}

const NEVER_A_MAP = /\.(json|gz)$/i;
const LARGEST_MAP = 2 ** 20;
const MOST_MAPS = 200;

export class PlayedOn {
  private readonly offers = pageData<Offer[]>("map-offers");
  private readonly sets = find<HTMLSelectElement>("#map-set");
  private readonly maps = find<HTMLSelectElement>("#map");
  private readonly unchosen = find("option", this.maps);

  constructor(private readonly form: HTMLFormElement) {
    this.sets.append(...this.offers.map(({ label }) => html("option", {}, label)));
    this.sets.addEventListener("change", () => this.listMaps());
  }

  /** The whole form, as the API takes it. */
  read(): FormData {
    const body = new FormData(this.form);
    if (this.chosen) body.set(this.chosen.field, `${this.chosen.value}`);
    return body;
  }

  /** Keeps the maps among `files` as a set, and chooses it. Returns its name and their files' names. */
  async takeMaps(files: File[]): Promise<{ label: string; taken: string[] } | undefined> {
    const likely = files.filter(({ name, size }) => size <= LARGEST_MAP && !NEVER_A_MAP.test(name));
    if (!likely.length || likely.length > MOST_MAPS) return undefined;
    const body = new FormData();
    for (const project of new FormData(this.form).getAll("project")) body.set("project", project);
    for (const file of likely) body.append("files", file);
    const kept = await send<Api<"KeptMaps", { offer: Offer | null }>>(
      "POST",
      `${this.form.action}maps/`,
      body,
    );
    if (!kept.offer) return undefined;
    this.choose(kept.offer);
    return { label: kept.offer.label, taken: kept.files };
  }

  private get chosen(): Offer | undefined {
    return this.offers[this.sets.selectedIndex - 1];
  }

  private choose(offer: Offer): void {
    const place = () =>
      this.offers.findIndex(({ field, value }) => field === offer.field && value === offer.value);
    if (place() < 0) {
      this.offers.push(offer);
      this.sets.append(html("option", {}, offer.label));
    }
    this.sets.selectedIndex = place() + 1;
    this.listMaps();
  }

  private listMaps(): void {
    const names = this.chosen?.maps ?? [];
    this.maps.replaceChildren(this.unchosen, ...names.map((name) => html("option", { value: name }, name)));
    this.maps.value = "";
    this.maps.disabled = !this.chosen;
  }
}
