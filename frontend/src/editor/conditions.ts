/** Whom the draft plays, on which maps and under which settings, as the form of "Try it" has them. */

import { find } from "../shared/dom";
import type { Session } from "./session";
import type { Version } from "./types";

export function editedVersion({ page, lineage }: Session): Version | undefined {
  return page.versions[lineage.edited - 1];
}

/** As the address of a game to watch takes them. */
export function choices(): Record<string, string> {
  const chosen = [...new FormData(find<HTMLFormElement>("#trial"))].filter(([, value]) => value);
  return Object.fromEntries(chosen) as Record<string, string>;
}

/** As the API takes them. */
export function conditions(session: Session) {
  const { rules, ...others } = choices();
  return { ...others, game: session.page.game, settings: (!rules && editedVersion(session)?.settings) || {} };
}
