/** The list of gameplays to mimic, with the side of each and those that are held out. */

import { acted, type Stored } from "../library/recording";
import { find, html, iconButton } from "../shared/dom";
import { queryInteger } from "../shared/url";
import { type Choice, fillMenu, fromRecording, type Gameplay, type Offered } from "./gameplay-menu";

const FEWEST_TO_HOLD_OUT = 3;
const HELD_OUT_SHARE = 0.25;
const listed = new Intl.ListFormat("en-GB");

const box = (row: HTMLElement) => find<HTMLInputElement>("input", row);
const sideOf = (row: HTMLElement) => Number(find<HTMLSelectElement>("select", row).value);

export class Gameplays {
  private readonly list = find("#chosen");
  private readonly menu = find<HTMLSelectElement>("#add");
  private readonly gameplays = new WeakMap<Element, Gameplay>();
  private choices: Choice[] = [];
  /** A row that the user did not ask for, which their first own choice replaces. */
  private suggestion?: HTMLElement;
  /** Until then, the ticks follow the list. */
  private userTicked = false;

  constructor(
    public offered: Offered,
    private readonly onChange: () => void,
  ) {
    this.menu.addEventListener("change", () => {
      const choice = this.choices[this.menu.selectedIndex - 1];
      if (choice?.isPlayer) this.clear();
      for (const gameplay of choice?.gameplays ?? []) this.add(gameplay);
      this.menu.selectedIndex = 0;
    });
  }

  /** Takes what the server offers now. For another game, it starts afresh. */
  follow(offered: Offered, afresh = offered.game !== this.offered.game): void {
    this.offered = offered;
    this.choices = fillMenu(this.menu, offered);
    if (afresh) this.suggest();
    this.changed();
  }

  /** A recording that has just been uploaded. */
  take(stored: Stored): void {
    if (!acted(stored, stored.side)) return;
    const { recordings } = this.offered;
    const copy = stored.earlier_copy?.id ?? stored.id;
    const first_copy = recordings.find(({ id }) => id === copy)?.first_copy ?? copy;
    const recording = { ...stored, first_copy };
    this.follow({
      ...this.offered,
      recordings: [recording, ...recordings.filter(({ id }) => id !== stored.id)],
    });
    this.add(fromRecording(this.offered, recording));
  }

  /** A recording whose player has been named. */
  update(stored: Stored): void {
    const recording = this.offered.recordings.find(({ id }) => id === stored.id);
    if (!recording) return;
    Object.assign(recording, stored);
    if (this.rows().some((row) => this.of(row).recording?.id === stored.id))
      this.add(fromRecording(this.offered, recording));
    this.follow(this.offered);
  }

  /** A game that is in the list already keeps its place. */
  add(gameplay: Gameplay): HTMLElement {
    this.suggestion?.remove();
    const row = this.row(gameplay);
    const twin = this.rows().find((each) => this.of(each).key === gameplay.key);
    box(row).checked = Boolean(twin && box(twin).checked);
    if (twin) twin.replaceWith(row);
    else this.list.append(row);
    this.changed();
    return row;
  }

  /** The one person who plays every chosen side, if there is one. */
  person(): string | undefined {
    const [first, ...rest] = this.rows().map((row) => this.of(row).recording?.players[sideOf(row) - 1]);
    return first?.kind === "human" && rest.every((each) => each?.name === first.name)
      ? first.name
      : undefined;
  }

  sources(): object[] {
    if (!this.rows().length) throw new Error("Add a gameplay to mimic.");
    const held = this.heldOut();
    return this.rows().map((row) => ({
      ...this.of(row).origin,
      side: sideOf(row),
      held_out: held.includes(row),
    }));
  }

  private rows(): HTMLElement[] {
    return [...this.list.querySelectorAll("li")];
  }

  private of(row: HTMLElement): Gameplay {
    return this.gameplays.get(row) as Gameplay;
  }

  private clear(): void {
    this.list.replaceChildren();
    this.userTicked = false;
  }

  private suggest(): void {
    this.clear();
    const singles = this.choices.filter((each) => !each.isPlayer).flatMap((each) => each.gameplays);
    const asked = singles.find((each) => each.recording?.id === queryInteger("recording"));
    const first = asked ?? singles[0];
    const row = first && this.add({ ...first, side: (asked && this.offered.side) || first.side });
    this.suggestion = asked ? undefined : row;
  }

  /** Until the user ticks, it is what the library holds out: the last quarter of three or more. */
  private heldOut(): HTMLElement[] {
    const rows = this.rows();
    if (this.userTicked) return rows.filter((row) => box(row).checked);
    return rows.length < FEWEST_TO_HOLD_OUT ? [] : rows.slice(-Math.ceil(rows.length * HELD_OUT_SHARE));
  }

  private changed(): void {
    const held = this.heldOut();
    if (!this.userTicked) for (const row of this.rows()) box(row).checked = held.includes(row);
    find("#held-out").textContent = this.rows().length ? this.heldOutText(held) : "";
    this.onChange();
  }

  private heldOutText(held: HTMLElement[]): string {
    const names = listed.format(held.map((row) => this.of(row).name));
    if (held.length === this.rows().length) return "Every game is held out, which leaves none to learn from.";
    if (held.length) return `Held out, to test the bot on: ${names}.`;
    return this.offered.learns
      ? "The last quarter of the play is held out, to test the bot on."
      : "Nothing is held out, so the bot is not tested on a game that it has not seen.";
  }

  private row(gameplay: Gameplay): HTMLElement {
    const row: HTMLElement = html(
      "li",
      {},
      html("div", {}, html("b", {}, gameplay.name), html("div", { class: "help" }, gameplay.about)),
      this.sideMenu(gameplay),
      html(
        "label",
        { title: "Keep it from the search, to test the bot on" },
        html("input", { type: "checkbox" }),
        " Hold out",
      ),
      iconButton("delete", `Remove ${gameplay.name}`, () => {
        row.remove();
        this.changed();
      }),
    );
    row.addEventListener("change", ({ target }) => {
      if (row === this.suggestion) this.suggestion = undefined;
      this.userTicked ||= target === box(row);
      this.changed();
    });
    this.gameplays.set(row, gameplay);
    return row;
  }

  private sideMenu({ name, recording, side }: Gameplay): HTMLElement {
    const options = [1, 2].map((value) => {
      const who = recording ? `: ${recording.players[value - 1]?.name}` : "";
      const disabled = Boolean(recording && !acted(recording, value));
      return html("option", { value, selected: value === side, disabled }, `Player ${value}${who}`);
    });
    return html(
      "select",
      { "aria-label": `Player to mimic in ${name}`, hidden: !this.offered.is_duel },
      ...options,
    );
  }
}
