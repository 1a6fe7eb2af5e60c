/** The chosen bots, and what can be done with them. They outlast a reload, and Back. */

import type { Run } from "../run/types";
import { get, send } from "../shared/api";
import { find, html, iconButton, replaceItems } from "../shared/dom";
import { counted } from "../shared/format";
import { onSubmit } from "../shared/forms";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";
import { toast, toastError } from "../shared/toast";
import { type Bot, botsOf, isSame } from "./types";

export function warnings(texts: string[]): HTMLElement[] {
  return texts.map((text) => html("p", { class: "notice warning" }, text));
}

export class Roster {
  bots: Bot[] = history.state?.roster ?? [];
  private readonly url: string;

  constructor(
    run: Run,
    private readonly isWinRate: () => boolean,
    private readonly onPick: (bot: Bot) => void,
    private readonly onChange: () => void,
  ) {
    this.url = `/api/rosters/${run.id}/`;
    const [form, kind] = [find<HTMLFormElement>("#wish"), find<HTMLSelectElement>("#roster-kind")];
    kind.addEventListener("change", () => {
      (find("#roster-strength").parentElement as HTMLElement).hidden = kind.value !== "given";
    });
    onSubmit(form, async () => {
      await this.choose(kind.value);
      find("[role=alert]", form).hidden = true;
    });
    onClick("#to-library", async () => {
      const saved = await this.save(this.bots);
      toast(
        `The library has ${counted(saved.length, "bot")} of this roster.`,
        "success",
        html("a", { href: "/trees/" }, "Open it"),
      );
    });
    onClick("#to-arena", async () => {
      await leaveFor((await send<Api<"Arena">>("POST", `${this.url}arena/`, named(this.bots))).page);
    });
    this.draw();
  }

  has(bot: Bot): boolean {
    return this.bots.some((each) => isSame(each, bot));
  }

  toggle(bot: Bot): void {
    this.set(this.has(bot) ? this.bots.filter((each) => !isSame(each, bot)) : [...this.bots, bot]);
  }

  save(bots: Bot[]): Promise<Api<"SavedBot">[]> {
    return send("POST", `${this.url}save/`, named(bots));
  }

  private async choose(kind: string): Promise<void> {
    const query = new URLSearchParams({ size: find<HTMLInputElement>("#roster-size").value });
    if (kind) query.set("strength", kind === "given" ? this.givenStrength() : kind);
    const roster = await get<Api<"Roster">>(`${this.url}choose/?${query}`);
    this.set(botsOf(roster), roster.notices);
  }

  private givenStrength(): string {
    const text = find<HTMLInputElement>("#roster-strength").value.replace(/%\s*$/, "").trim();
    const value = Number(text || Number.NaN);
    if (!this.isWinRate() && Number.isFinite(value)) return text;
    if (this.isWinRate() && value >= 0 && value <= 100) return `${value / 100}`;
    throw new Error(
      this.isWinRate()
        ? "Give the wins as a number from 0 to 100."
        : "Give the score as a number, such as 5000.",
    );
  }

  private set(bots: Bot[], notices: string[] = []): void {
    this.bots = bots;
    history.replaceState({ ...history.state, roster: bots }, "");
    find("#roster-notices").replaceChildren(...warnings(notices));
    this.draw();
    this.onChange();
  }

  private draw(): void {
    replaceItems(
      find("#roster-bots"),
      this.bots.map((bot) => this.item(bot)),
    );
    const actions = document.querySelector<HTMLElement>("#roster-actions");
    if (!actions) return;
    actions.hidden = !this.bots.length;
    find("#roster-count").textContent = counted(this.bots.length, "bot");
    document.querySelector("#to-arena")?.toggleAttribute("disabled", this.bots.length < 2);
  }

  private item(bot: Bot): HTMLElement {
    const name = html("button", { type: "button", class: "button quiet small", title: "Watch it" }, bot.name);
    name.addEventListener("click", () => this.onPick(bot));
    const remove = iconButton("minus", `Take ${bot.name} out`, () => this.toggle(bot));
    return html("li", {}, name, html("p", {}, bot.description), remove);
  }
}

function named(bots: Bot[]): object {
  return { bots: bots.map(({ generation, individual }) => ({ generation, individual })) };
}

/** For a button that only some users have. */
export function onClick(selector: string, act: () => Promise<void>): void {
  document.querySelector(selector)?.addEventListener("click", () => act().catch(toastError));
}
