import { chord } from "../editor/commands";
import { bindWeaknessButtons } from "../opponents/weakness";
import "../editor/editor.css";
import "../editor/history.css";
import "../editor/text.css";
import { connectExports } from "../editor/exporting";
import { Saving } from "../editor/saving";
import { Session } from "../editor/session";
import { connectSimplifying } from "../editor/simplifying";
import { Trial } from "../editor/trial";
import type { EditorPage } from "../editor/types";
import { Workspace } from "../editor/workspace";
import { bindDeleteButtons } from "../library/deleting";
import { onDialogSubmit } from "../library/dialogs";
import { send } from "../shared/api";
import { find, pageData } from "../shared/dom";
import { toastError } from "../shared/toast";
import { queryInteger, setQuery } from "../shared/url";

const SHORTCUTS: Record<string, string> = { "Ctrl+S": "#save", "Ctrl+Enter": "#try" };

const page = pageData<EditorPage>("editor-page");
const session = new Session(find("#text"), page);
new Workspace(session);
const saving = new Saving(session);
if (page.game) {
  new Trial(session, saving);
  connectSimplifying(session);
}
connectExports(session);

if (page.id) {
  const dialog = find<HTMLDialogElement>("#settings-dialog");
  find("#settings").addEventListener("click", () => dialog.showModal());
  onDialogSubmit(dialog, (fields) =>
    send("PATCH", `/api/trees/${page.id}/`, fields).then(() => location.reload()),
  );
  bindDeleteButtons(() => location.assign("/trees/"));
  const version = queryInteger("version");
  if (version && version !== page.versions.length) saving.open(version).catch(toastError);
  setQuery({ version: null });
}

addEventListener("keydown", (event) => {
  const selector = SHORTCUTS[chord(event)];
  if (!selector || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  // A field hands over what was typed in it when it loses the focus.
  if (document.activeElement?.closest("#node-fields")) (document.activeElement as HTMLElement).blur();
  document.querySelector<HTMLElement>(`${selector}:not([hidden])`)?.click();
});
bindWeaknessButtons();
