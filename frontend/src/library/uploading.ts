/** The form that takes recordings, with the maps that they were played on and their player's name. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { counted } from "../shared/format";
import { toastError } from "../shared/toast";
import { acceptDrops } from "./drop-zone";
import { namePlayer } from "./naming";
import { PlayedOn } from "./played-on";
import { acted, type Stored } from "./recording";

interface Listener {
  stored: (recording: Stored) => void;
  /** A stored one has been given its player. */
  named: (recording: Stored) => void;
  /** Says whether it has taken a file for another use than as a recording. */
  divert?: (file: File) => Promise<boolean>;
}

const naturally = new Intl.Collator("en", { numeric: true });

/**
 * Files go one to a request, in turn, so that each shows its own outcome as soon as it has one.
 * Those that were refused go again when the form's choices change.
 */
export class Uploads {
  private readonly playedOn: PlayedOn;
  private readonly log = find(".upload-log");
  private readonly unstored = new Map<HTMLElement, File>();
  /** Stored with no player's name, so that one which is typed afterwards is theirs. */
  private readonly unnamed: Stored[] = [];
  /** Those that have just been named so, which a change of side still concerns. */
  private namedAfter: Stored[] = [];
  private queue = Promise.resolve();

  constructor(
    private readonly form: HTMLFormElement,
    private readonly listener: Listener,
  ) {
    const input = find<HTMLInputElement>("[type=file]", form);
    this.playedOn = new PlayedOn(form);
    acceptDrops(input);
    input.addEventListener("change", () => {
      this.add([...(input.files ?? [])].sort((one, other) => naturally.compare(one.name, other.name)));
      input.value = "";
    });
    form.addEventListener(
      "change",
      ({ target }) => target !== input && this.followChoice((target as HTMLInputElement).name),
    );
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  get isChecking(): boolean {
    return Boolean(this.log.querySelector(".spinner"));
  }

  /** Resolves when all that has been asked so far is done. */
  settled(): Promise<void> {
    return this.queue;
  }

  private later(work: () => Promise<void>): void {
    this.queue = this.queue.then(work).catch(toastError);
  }

  private add(files: File[]): void {
    const rows = files.map((file) => this.newRow(file));
    const asked = this.read();
    this.later(async () => {
      const maps = await this.playedOn.takeMaps(files).catch(toastError);
      if (maps) this.showMaps(maps.label, rows, maps.taken);
      this.namedAfter = [];
      for (const row of [...(maps ? this.refused() : []), ...rows]) await this.upload(row, asked);
    });
  }

  private followChoice(field: string): void {
    const asked = this.read();
    this.later(async () => {
      if (field === "player") this.namedAfter = asked.player ? this.unnamed.splice(0) : [];
      for (const each of field in asked ? this.namedAfter : [])
        await namePlayer(each.id, asked).then(this.listener.named, toastError);
      for (const row of this.refused()) await this.upload(row, asked);
    });
  }

  private refused(): HTMLElement[] {
    return [...this.unstored.keys()].filter((row) => row.matches(".error"));
  }

  /** The player is read when files are given, since the next files may be someone else's. */
  private read(): { player: string; side: string } {
    const fields = new FormData(this.form);
    const player = `${fields.get("player")}`.trim();
    return { player, side: player && `${fields.get("side")}` };
  }

  private newRow(file: File): HTMLElement {
    for (const [row, { name }] of this.unstored)
      if (name === file.name && row.matches(".error")) this.drop(row);
    const row = html("li");
    showChecking(row, file);
    this.log.prepend(row);
    this.unstored.set(row, file);
    return row;
  }

  private drop(row: HTMLElement): void {
    this.unstored.delete(row);
    row.remove();
  }

  private showMaps(label: string, rows: HTMLElement[], taken: string[]): void {
    for (const row of rows) if (taken.includes(this.unstored.get(row)?.name ?? "")) this.drop(row);
    const words = `${counted(taken.length, "file")} of maps: kept as “${label}”, and chosen under Played on.`;
    this.log.prepend(html("li", { class: "notice success" }, words));
  }

  private async upload(row: HTMLElement, player: { player: string; side: string }): Promise<void> {
    const file = this.unstored.get(row);
    if (!file) return;
    showChecking(row, file);
    try {
      const limit = Number(this.form.dataset.maxBytes);
      if (file.size > limit) throw new Error(`the file is over the limit of ${limit / 2 ** 20} MB`);
      if (await this.listener.divert?.(file)) return this.drop(row);
      const body = this.playedOn.read();
      for (const [name, value] of Object.entries({ ...player, files: file })) body.set(name, value);
      const [stored] = (await send<{ stored: [Stored] }>("POST", this.form.action, body)).stored;
      this.unstored.delete(row);
      if (!player.player) this.unnamed.push(stored);
      showStored(row, stored);
      this.listener.stored(stored);
    } catch (error) {
      const cause = (error as Error).message.replace(/^files: /i, "");
      row.classList.add("error");
      row.replaceChildren(cause.startsWith(file.name) ? cause : `${file.name}: ${cause}`);
    }
  }
}

function showChecking(row: HTMLElement, file: File): void {
  row.className = "notice";
  row.replaceChildren(html("span", { class: "spinner" }), `Checking ${file.name}…`);
}

function showStored(row: HTMLElement, stored: Stored): void {
  const link = ({ name, page }: Stored) => html("a", { href: page }, name);
  const show = (tone: string, ...words: (string | HTMLElement)[]) => {
    row.classList.add(tone);
    row.replaceChildren(html("span", {}, link(stored), ...words));
  };
  if (stored.earlier_copy)
    show(
      "warning",
      " is stored, but it is the same game as ",
      link(stored.earlier_copy),
      ", which you already have.",
    );
  else if (!acted(stored, stored.side))
    show("warning", " is stored, but its player never acts, so there is nothing to mimic.");
  else show("success", ` is stored: all ${counted(stored.ticks, "tick")} replay exactly.`);
}
