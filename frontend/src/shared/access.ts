/** A page that has lost what it shows stops asking for it, and says why. */

import { find, html } from "./dom";

export const SIGNED_OUT = "You have been signed out since this page was opened.";
export const GONE = "What this page shows has been moved to the bin or deleted.";

export class AccessLost extends Error {}

export function isLost(): boolean {
  return document.getElementById("access-lost") !== null;
}

/** Returns the error to throw. */
export function loseAccess(reason: string): AccessLost {
  if (!isLost()) {
    const reload = html("button", { class: "button small" }, "Reload");
    reload.addEventListener("click", () => location.reload());
    const text = html("span", {}, `This page is no longer live. ${reason}`);
    find("main").prepend(
      html("p", { id: "access-lost", class: "notice error", role: "alert" }, text, reload),
    );
  }
  return new AccessLost(reason);
}
