/** The versions of a tree that were saved after the one that some work began from. */

import type { Version } from "../editor/types";
import { get } from "../shared/api";
import type { Api } from "../shared/schema";

export async function versionsAfter(tree: number, base: number): Promise<Version[]> {
  const { results, next } = await get<Api<"PaginatedVersionList">>(
    `/api/trees/${tree}/versions/?first=${base + 1}`,
  );
  return next ? [...results, ...(await versionsAfter(tree, base + results.length))] : results;
}

export function whoSaved(versions: Version[]): string {
  const { created_by, number } = versions.at(-1) as Version;
  const before = versions.length > 1 ? `, the last of ${versions.length} new ones,` : "";
  return `${created_by ?? "Someone"} saved version ${number}${before}`;
}

/** Shows a warning if there are any such versions. `work` names what lacks their changes. */
export function warnOf(versions: Version[], notice: HTMLElement, work: string): void {
  notice.hidden = !versions.length;
  if (!versions.length) return;
  notice.textContent =
    `${whoSaved(versions)} after ${work} began.` +
    " Saving keeps both, but makes this tree the latest, without those changes.";
}
