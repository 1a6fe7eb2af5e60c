/** "Try it": the draft beside another tree, on the same games. */

import { gamesText, repeatsNote, signed } from "../insights/figures";
import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { counted, number } from "../shared/format";
import type { Api } from "../shared/schema";
import { choices, conditions, editedVersion } from "./conditions";
import type { Saving } from "./saving";
import type { Session } from "./session";
import { versionText } from "./versions";

const SEEDS = 1_000_000;

type Scores = Api<"Scores">;
type Result = Api<"Trial">;

function verdict({ interval, differing_games }: Result): [text: string, tone: string] {
  if (!differing_games) return ["The same score in every game", ""];
  if (!interval) return ["Too few games to tell", "warning"];
  if (interval[0] > 0) return ["Better", "success"];
  return interval[1] < 0 ? ["Worse", "error"] : ["No clear difference", ""];
}

function stat(title: string, value: string, note: string): HTMLElement {
  return html(
    "div",
    { class: "stat" },
    html("dt", {}, title),
    html("dd", { class: "stat-value" }, value),
    html("dd", { class: "help" }, note),
  );
}

function report(result: Result, besideTitle: string, played: string): HTMLElement[] {
  const { tree, beside, interval, shortened_to } = result;
  const scores = (title: string, { mean, wins, games }: Scores) =>
    stat(
      title,
      number(mean),
      wins === null ? "mean score" : `mean score, ${counted(wins, "win")} in ${number(games)}`,
    );
  const [text, tone] = verdict(result);
  const range = interval ? `95% interval ${signed(interval[0])} to ${signed(interval[1])}` : "no interval";
  const cut = shortened_to
    ? ` The tree is very large, so games were cut at ${counted(shortened_to, "tick")}.`
    : "";
  return [
    html(
      "dl",
      { class: "facts" },
      scores("This draft", tree),
      scores(besideTitle, beside),
      stat("Difference", signed(result.difference), range),
    ),
    html(
      "p",
      { class: "row help" },
      html("span", { class: `badge ${tone}` }, text),
      `Both played the same ${gamesText(result)}, ${played}.${cut} ${repeatsNote(result)}`,
    ),
  ];
}

export class Trial {
  private readonly form = find<HTMLFormElement>("#trial");
  private readonly output = find("#trial-result");
  private readonly beside = find<HTMLSelectElement>("#beside");
  private readonly usualRival = html("option", { value: "" });
  /** What the result on show is about. */
  private tried = "";

  constructor(
    private readonly session: Session,
    private readonly saving: Saving,
  ) {
    saving.onVersions = () => this.offerRivals();
    this.offerRivals();
    session.follow(["typed"], () => this.showLinks());
    this.form.addEventListener("change", () => this.showLinks());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.run();
    });
  }

  private offerRivals(): void {
    const { versions, built_in } = this.session.page;
    const chosen = this.beside.value;
    this.beside.replaceChildren(
      this.usualRival,
      ...versions
        .toReversed()
        .map((each) => html("option", { value: each.number }, `Version ${each.number}`)),
      ...Object.keys(built_in).map((name) => html("option", { value: `:${name}` }, `Built-in ${name}`)),
    );
    this.beside.value = chosen;
    this.showLinks();
  }

  /** The previous version, or else the built-in tree that this is a copy of, or else the game's baseline. */
  private usualChoice(): string {
    const { page } = this.session;
    const previous = page.versions.length - (this.saving.isChanged ? 0 : 1);
    return previous > 0 ? `${previous}` : `:${page.copy || page.baseline}`;
  }

  /** A tree's title and text. */
  private async rival(choice: string): Promise<[string, string]> {
    const { page } = this.session;
    if (choice.startsWith(":")) return [`Built-in ${choice.slice(1)}`, page.built_in[choice.slice(1)] ?? ""];
    return [`Version ${choice}`, await versionText(page, +choice)];
  }

  private question() {
    const beside = this.beside.value || this.usualChoice();
    return { ...conditions(this.session), tree: this.session.text, beside };
  }

  private showLinks(): void {
    const { page } = this.session;
    const latest = page.versions.at(-1);
    const builtIn = page.copy ? "The tree it started as" : `The baseline, ${page.baseline}`;
    this.usualRival.textContent = this.usualChoice().startsWith(":") ? builtIn : "Its previous version";
    const tree: Record<string, string> = latest
      ? { tree_version: `${latest.id}` }
      : { game: page.game, tree: page.copy };
    const link = find<HTMLAnchorElement>("#watch");
    link.href = `/watch/?${new URLSearchParams({ ...tree, ...choices() })}`;
    link.hidden = !latest && !page.copy;
    link.title = this.saving.isChanged ? "Save first to watch your changes" : "";
    find("span", link).textContent = latest ? `Watch version ${latest.number}` : `Watch ${page.copy}`;
    const own = editedVersion(this.session)?.settings_text;
    find("#under").hidden = !own;
    find("#under").title = `Its own: ${own}`;
    find("#trial-stale").hidden = !this.tried || this.tried === JSON.stringify(this.question());
  }

  private async run(): Promise<void> {
    if (this.form.ariaBusy) return;
    this.form.ariaBusy = "true";
    this.tried = "";
    this.showLinks();
    this.output.replaceChildren(
      html("p", { class: "notice" }, html("span", { class: "spinner" }), "Playing…"),
    );
    try {
      await this.session.settled();
      const question = this.question();
      const [title, beside] = await this.rival(question.beside);
      // Fresh games each time, so that repeated tries do not fit a tree to one set of them.
      const seed = Math.floor(Math.random() * SEEDS);
      const own = !choices().rules && editedVersion(this.session)?.settings_text;
      const played = `from seed ${seed}${own ? `, with ${own}` : ""}`;
      const body = { ...question, beside, seed };
      this.output.replaceChildren(...report(await send("POST", "/api/drafts/try/", body), title, played));
      this.tried = JSON.stringify(question);
    } catch (error) {
      const cause = (error as Error).message
        .replace(/^tree:/, "The draft cannot run:")
        .replace(/^beside:/, "The tree beside it cannot run:");
      this.output.replaceChildren(html("p", { class: "notice error" }, cause));
    }
    this.form.ariaBusy = null;
    this.showLinks();
    this.form.scrollIntoView({ block: "nearest" });
  }
}
