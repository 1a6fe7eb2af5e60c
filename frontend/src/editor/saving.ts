/** Saving the draft, keeping it meanwhile, and telling whoever saves second. */

import { onDialogSubmit } from "../library/dialogs";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import { toast } from "../shared/toast";
import type { Session } from "./session";
import { Stash } from "./stash";
import type { EditorPage, Version } from "./types";
import { showDiff, VersionList, versionText } from "./versions";

type Saved = Version & { text: string; missed: Version[] };

export class Saving {
  /** Called after each new version. */
  onSaved = () => {};
  private readonly page: EditorPage;
  private readonly stash: Stash;
  private readonly list: VersionList;
  private savedText: string;
  private base: number;

  constructor(private readonly session: Session) {
    this.page = session.page;
    this.savedText = this.page.draft.text;
    this.base = this.page.versions.length;
    this.stash = new Stash(this.page.storage_key);
    this.list = new VersionList(this.page, (number) => this.open(number));
    this.list.show();
    this.restore();
    session.follow(["typed"], () => this.keep());
    find("#discard").addEventListener("click", () => this.discard());
    find("#save").addEventListener("click", () => this.ask());
    onDialogSubmit(find("#save-dialog"), (fields) =>
      this.page.id ? this.addVersion(fields) : this.create(fields),
    );
  }

  get isChanged(): boolean {
    return this.session.text !== this.savedText;
  }

  async open(number: number): Promise<void> {
    const text = await versionText(this.page, number);
    if (
      this.isChanged &&
      !confirm(`Replace your unsaved changes with version ${number}? Undo brings them back.`)
    )
      return;
    this.session.setText(text);
    toast(`Version ${number} is in the editor`);
    scrollTo({ top: 0 });
  }

  private restore(): void {
    const work = this.stash.read();
    if (!work) return;
    this.stash.write(work); // This tab takes it over.
    if (work.text === this.savedText) return;
    const isBehind = work.base < this.base;
    this.base = work.base;
    this.session.setText(work.text);
    toast(
      `Your unsaved changes are back${isBehind ? `. They began from version ${work.base}, and newer ones exist` : ""}`,
    );
  }

  private keep(): void {
    const { isChanged, page } = this;
    if (isChanged) this.stash.write({ text: this.session.text, base: this.base });
    else this.stash.clear();
    const badge = find("#saved-state");
    badge.textContent = isChanged
      ? "Unsaved changes"
      : page.id
        ? `Version ${page.versions.length}`
        : "Not in the library";
    badge.classList.toggle("warning", isChanged);
    find("#discard").hidden = !isChanged;
  }

  private discard(): void {
    this.base = this.page.versions.length;
    this.session.setText(this.savedText);
    toast("Changes discarded. Undo brings them back");
  }

  private async ask(): Promise<void> {
    await this.session.settled();
    const { tree, problem } = this.session.draft;
    if (!tree) return toast(`Not saved, because the text cannot be read: ${problem?.cause}.`, "error");
    if (this.page.id && !this.isChanged) return toast("There are no changes to save");
    find("#save-warning").hidden = !problem;
    find<HTMLDialogElement>("#save-dialog").showModal();
  }

  private async create(fields: object): Promise<void> {
    const body = { ...fields, game: this.page.game, tree: this.session.text };
    const { id } = await send<{ id: number }>("POST", "/api/trees/", body);
    this.stash.clear();
    location.assign(`/trees/${id}/`);
  }

  private async addVersion(fields: object): Promise<void> {
    const { page, session } = this;
    const body = { ...fields, tree: session.text, base: this.base };
    const saved = await send<Saved>("POST", `/api/trees/${page.id}/versions/`, body);
    page.versions.push(...saved.missed.filter(({ number }) => number > page.versions.length), saved);
    this.base = saved.number;
    this.savedText = body.tree;
    this.keep();
    this.list.show();
    this.onSaved();
    find<HTMLFormElement>("#save-dialog form").reset();
    find("#overlap").hidden = !saved.missed.length;
    toast(`Saved as version ${saved.number}`);
    if (saved.missed.length) void this.tellOfOverlap(saved);
  }

  private tellOfOverlap({ missed, number }: Saved): Promise<void> {
    const others = missed
      .map((each) => `${each.created_by ?? "Someone"} saved version ${each.number}`)
      .join(", and ");
    find("#overlap-text").textContent =
      `${others} while you were editing. Nothing is lost: yours is version ${number}, but it does not have their changes.` +
      ` Lines marked − are only in version ${number - 1}; copy back any that should stay.`;
    return showDiff(find("#overlap-diff"), this.page, number - 1, number);
  }
}
