/** Saving the draft, keeping it meanwhile, and telling whoever saves second. */

import { onDialogSubmit } from "../library/dialogs";
import { versionsAfter, warnOf, whoSaved } from "../library/newer";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";
import { toast } from "../shared/toast";
import type { Session } from "./session";
import { Stash, type Stashed } from "./stash";
import type { EditorPage, Version } from "./types";
import { showDiff, VersionList, versionText } from "./versions";

type Saved = Api<"SavedVersion">;

export class Saving {
  /** Called when there are more versions. */
  onVersions = () => {};
  private readonly page: EditorPage;
  private readonly stash: Stash;
  private readonly list: VersionList;
  /** The latest version's. */
  private savedText: string;

  constructor(private readonly session: Session) {
    this.page = session.page;
    this.savedText = this.page.draft.text;
    this.stash = new Stash(this.page.storage_key, () => this.offerOtherDrafts());
    this.list = new VersionList(this.page, (number) => this.open(number));
    this.list.show();
    for (const each of this.stash.others()) if (each.text === this.savedText) this.stash.remove(each);
    const work = this.stash.recover();
    session.follow(["typed"], () => this.keep());
    if (work) this.takeUp(work, "Your unsaved changes are back");
    find("#discard").addEventListener("click", () => this.discard());
    find("#other-draft").addEventListener("click", () => this.openOtherDraft());
    find("#save").addEventListener("click", () => this.ask());
    onDialogSubmit(find("#save-dialog"), (fields) =>
      this.page.id ? this.addVersion(fields) : this.create(fields),
    );
    addEventListener("focus", () => this.catchUp());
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
    this.session.setText(text, { base: this.page.versions.length, edited: number });
    toast(`Version ${number} is in the editor`);
    scrollTo({ top: 0 });
  }

  private takeUp(work: Stashed, news: string): void {
    const { text, base, edited } = work;
    if (text !== this.savedText) {
      this.session.setText(text, { base, edited });
      toast(news);
    }
    this.stash.remove(work);
    this.offerOtherDrafts();
  }

  private otherDrafts(): Stashed[] {
    const others = this.stash
      .others()
      .filter(({ text }) => ![this.session.text, this.savedText].includes(text));
    return [...new Map(others.map((each) => [each.text, each])).values()];
  }

  private offerOtherDrafts(): void {
    const [button, count] = [find("#other-draft"), this.otherDrafts().length];
    button.hidden = !count;
    button.textContent = count > 1 ? `Other drafts (${count})` : "Other draft";
  }

  private openOtherDraft(): void {
    const [work] = this.otherDrafts();
    if (!work) return;
    this.stash.setAside();
    this.takeUp(work, "The other draft is in the editor");
  }

  private keep(): void {
    const { isChanged, page, session } = this;
    this.stash.write(isChanged ? { text: session.text, ...session.lineage } : null);
    const badge = find("#saved-state");
    badge.textContent = isChanged
      ? "Unsaved changes"
      : page.id
        ? `Version ${page.versions.length}`
        : "Not in the library";
    badge.classList.toggle("warning", isChanged);
    find("#discard").hidden = !isChanged;
    this.offerOtherDrafts();
    const newer = isChanged ? page.versions.slice(session.lineage.base) : [];
    for (const notice of ["#behind", "#save-behind"]) warnOf(newer, find(notice), "this draft");
  }

  private showLatest(): void {
    const latest = this.page.versions.length;
    this.session.setText(this.savedText, { base: latest, edited: latest });
  }

  private discard(): void {
    this.showLatest();
    toast("Changes discarded. Undo brings them back");
  }

  /** Learns of versions saved elsewhere. Without changes of its own, the editor moves on to the latest. */
  private async catchUp(): Promise<void> {
    const { page } = this;
    if (!page.id) return;
    // If the studio cannot be reached, saving says so.
    const newer = await versionsAfter(page.id, page.versions.length).catch(() => []);
    const latest = newer.at(-1)?.number;
    if (!latest) return;
    const [text, wasChanged] = [await versionText(page, latest), this.isChanged];
    if (latest <= page.versions.length) return;
    this.learn(newer, text);
    if (wasChanged) this.keep();
    else this.showLatest();
  }

  private learn(versions: Version[], latestText: string): void {
    const known = this.page.versions;
    known.push(...versions.filter(({ number }) => number > known.length));
    this.savedText = latestText;
    this.list.show();
    this.onVersions();
  }

  private async ask(): Promise<void> {
    await this.session.settled();
    const { tree, problem } = this.session.draft;
    if (!tree) return toast(`Not saved, because the text cannot be read: ${problem?.cause}.`, "error");
    await this.catchUp();
    if (this.page.id && !this.isChanged) return toast("There are no changes to save");
    find("#save-warning").hidden = !problem;
    find<HTMLDialogElement>("#save-dialog").showModal();
  }

  private async create(fields: object): Promise<void> {
    const body = { ...fields, game: this.page.game, tree: this.session.text };
    const { id } = await send<Api<"NamedTreeDetail">>("POST", "/api/trees/", body);
    this.stash.write(null);
    await leaveFor(`/trees/${id}/`);
  }

  private async addVersion(fields: object): Promise<void> {
    const { page, session } = this;
    const body = { ...fields, tree: session.text, ...session.lineage };
    const saved = await send<Saved>("POST", `/api/trees/${page.id}/versions/`, body);
    this.learn([...saved.missed, saved], body.tree);
    session.savedAs(saved.number);
    find<HTMLFormElement>("#save-dialog form").reset();
    find("#overlap").hidden = !saved.missed.length;
    toast(`Saved as version ${saved.number}`);
    if (saved.missed.length) void this.tellOfOverlap(saved);
  }

  private tellOfOverlap({ missed, number }: Saved): Promise<void> {
    find("#overlap-text").textContent =
      `${whoSaved(missed)} while you were editing. Nothing is lost: yours is version ${number}, but it does not have their changes.` +
      ` Lines marked − are only in version ${number - 1}; copy back any that should stay.`;
    return showDiff(find("#overlap-diff"), this.page, number - 1, number);
  }
}
