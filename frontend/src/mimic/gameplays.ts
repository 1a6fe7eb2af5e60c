/** The list of gameplays to mimic, and the menu of those that can join it. */

import type { Stored } from "../library/uploading";
import { find, html, iconButton } from "../shared/dom";
import { clockTime } from "../shared/format";
import { queryInteger } from "../shared/url";

export type StoredRecording = Omit<Stored, "page">;

export interface Offered {
  game: string;
  is_duel: boolean;
  ticks_per_second: number;
  recordings: StoredRecording[];
  examples: { name: string; about: string }[];
  side: number;
}

export interface Gameplay {
  name: string;
  about: string;
  players?: string[];
  /** How the API names it. */
  origin: { recording: number } | { example: string } | { timeline: string; name: string };
}

/** An entry in the menu. */
interface Choice {
  name: string;
  choose: () => void;
}

const MOST_OF_A_PLAYER = 10;

export class Gameplays {
  private readonly list = find("#chosen");
  private readonly menu = find<HTMLSelectElement>("#add");
  private readonly rows = new Map<HTMLElement, Gameplay>();
  private choices: Choice[] = [];
  /** A row that the user did not ask for, which their first own choice replaces. */
  private suggestion?: HTMLElement;

  constructor(public offered: Offered) {
    this.menu.addEventListener("change", () => {
      this.choices[this.menu.selectedIndex - 1]?.choose();
      this.menu.selectedIndex = 0;
    });
    this.reset(offered);
  }

  reset(offered: Offered): void {
    this.offered = offered;
    for (const row of this.rows.keys()) this.remove(row);
    const recordings = offered.recordings.map((each) => this.fromRecording(each));
    const examples = offered.examples.map(({ name, about }) => ({ name, about, origin: { example: name } }));
    const group = (label: string, members: { name: string }[]) =>
      members.length
        ? html("optgroup", { label }, ...members.map(({ name }) => html("option", {}, name)))
        : "";
    const [players, single] = [this.players(), [...recordings, ...examples]];
    this.choices = [...players, ...single.map((each) => ({ name: each.name, choose: () => this.add(each) }))];
    this.menu.replaceChildren(
      html("option", {}, this.choices.length ? "Choose…" : "None yet for this game"),
      group("Players", players),
      group("Your recordings", recordings),
      group("Examples", examples),
    );
    const [first] = single;
    const row = first && this.add(first, offered.side);
    this.suggestion = offered.recordings[0]?.id === queryInteger("recording") ? undefined : row;
  }

  fromRecording({ id, name, players, ticks }: StoredRecording): Gameplay {
    const names = players.map((player) => player.name);
    const who = this.offered.is_duel ? names.join(" against ") : names[0];
    const about = `${who} · ${clockTime(ticks / this.offered.ticks_per_second)}`;
    return { name, about, players: names, origin: { recording: id } };
  }

  add(gameplay: Gameplay, side = 1): HTMLElement {
    if (this.suggestion) this.remove(this.suggestion);
    const row: HTMLElement = html(
      "li",
      {},
      html("div", {}, html("b", {}, gameplay.name), html("div", { class: "help" }, gameplay.about)),
      this.sideMenu(gameplay, side),
      html(
        "label",
        { title: "Keep it from the search, to test the bot on" },
        html("input", { type: "checkbox" }),
        " Hold out",
      ),
      iconButton("delete", `Remove ${gameplay.name}`, () => this.remove(row)),
    );
    row.addEventListener("change", () => this.keep(row));
    this.rows.set(row, gameplay);
    this.list.append(row);
    return row;
  }

  sources(): object[] {
    if (!this.rows.size) throw new Error("Add a gameplay to mimic.");
    return [...this.rows].map(([row, { origin }]) => ({
      ...origin,
      side: Number(find<HTMLSelectElement>("select", row).value),
      held_out: find<HTMLInputElement>("input", row).checked,
    }));
  }

  /** Each player who has several recordings. Choosing one puts their latest in place of the list. */
  private players(): Choice[] {
    const seats = this.offered.recordings.flatMap((recording) =>
      recording.players
        .slice(0, this.offered.is_duel ? 2 : 1)
        .map(({ name }, index) => ({ name, recording, side: index + 1 })),
    );
    const names = [...new Set(seats.map((seat) => seat.name))].sort();
    return names.flatMap((name) => {
      const games = seats.filter((seat) => seat.name === name).slice(0, MOST_OF_A_PLAYER);
      const choose = () => {
        for (const row of this.rows.keys()) this.remove(row);
        for (const { recording, side } of games) this.add(this.fromRecording(recording), side);
      };
      return games.length > 1 ? [{ name: `${name}: the latest ${games.length} games`, choose }] : [];
    });
  }

  private sideMenu({ name, players }: Gameplay, side: number): HTMLElement {
    const options = [1, 2].map((value) => {
      const who = players ? `: ${players[value - 1]}` : "";
      return html("option", { value, selected: value === side }, `Player ${value}${who}`);
    });
    return html(
      "select",
      { "aria-label": `Player to mimic in ${name}`, hidden: !this.offered.is_duel },
      ...options,
    );
  }

  private keep(row: HTMLElement): void {
    if (row === this.suggestion) this.suggestion = undefined;
  }

  private remove(row: HTMLElement): void {
    this.keep(row);
    this.rows.delete(row);
    row.remove();
  }
}
