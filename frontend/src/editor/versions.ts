/** A tree's versions, and the difference between any two. */

import { diffRows, diffSummary } from "../history/diff";
import { get } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { counted } from "../shared/format";
import type { Api } from "../shared/schema";
import { toastError } from "../shared/toast";
import type { EditorPage, Version } from "./types";

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export async function versionText(page: EditorPage, number: number): Promise<string> {
  return (await get<Api<"VersionDetail">>(`/api/trees/${page.id}/versions/${number}/`)).text;
}

/** The changes with a few lines around each. The rest can be opened. */
export async function showDiff(
  into: HTMLElement,
  page: EditorPage,
  old: number,
  fresh: number,
): Promise<void> {
  const { lines } = await get<Api<"Diff">>(`/api/trees/${page.id}/diff/?old=${old}&new=${fresh}`);
  into.replaceChildren(html("p", { class: "help" }, diffSummary(lines)), diffRows(lines));
}

export class VersionList {
  private readonly old = find<HTMLSelectElement>("#diff-old");
  private readonly fresh = find<HTMLSelectElement>("#diff-new");
  private readonly compare = coalesced(() =>
    showDiff(find("#diff"), this.page, +this.old.value, +this.fresh.value),
  );

  constructor(
    private readonly page: EditorPage,
    private readonly onOpen: (number: number) => Promise<void>,
  ) {
    for (const select of [this.old, this.fresh]) select.addEventListener("change", this.compare);
  }

  show(): void {
    const versions = this.page.versions.toReversed();
    find("#versions").replaceChildren(...versions.map((version) => this.row(version)));
    for (const select of [this.old, this.fresh]) {
      select.replaceChildren(
        ...versions.map(({ number }) => html("option", { value: number }, `Version ${number}`)),
      );
    }
    find("#changes").hidden = versions.length < 2;
    if (versions.length > 1) this.compareWithPrevious(versions.length);
  }

  private compareWithPrevious(number: number): void {
    this.old.value = `${number - 1}`;
    this.fresh.value = `${number}`;
    void this.compare();
  }

  private row({ id, number, note, size, created_by, created_at, run, settings_text }: Version): HTMLElement {
    const button = (label: string, title: string, onClick: () => void) => {
      const element = html("button", { class: "button quiet small", "aria-label": title, title }, label);
      element.addEventListener("click", onClick);
      return element;
    };
    const facts = [created_by, dates.format(new Date(created_at)), counted(size, "node"), settings_text]
      .filter(Boolean)
      .join(" · ");
    return html(
      "li",
      {},
      html("span", { class: "badge" }, `v${number}`),
      html(
        "div",
        {},
        html("p", { class: note ? undefined : "muted" }, note || "No note"),
        html(
          "p",
          { class: "help" },
          facts,
          ...(run ? [" · from ", html("a", { href: `/runs/${run}/` }, `run ${run}`)] : []),
        ),
      ),
      html(
        "span",
        {},
        number > 1 &&
          button("Changes", `Show the changes of version ${number}`, () => this.compareWithPrevious(number)),
        button("Open", `Open version ${number} in the editor`, () => this.onOpen(number).catch(toastError)),
        this.page.game &&
          html("a", { class: "button quiet small", href: `/watch/?tree_version=${id}` }, "Watch"),
      ),
    );
  }
}
