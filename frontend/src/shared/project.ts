/** Keeps this tab in the project that its top bar shows, whatever other tabs choose. */

export const shownProject = document.querySelector<HTMLElement>("[data-working-in]")?.dataset.workingIn;

export const projectHeader: Record<string, string> = shownProject ? { "X-Project": shownProject } : {};

/** Links and forms cannot send a header, so the tab in use takes the cookie back. */
export function holdProject(): void {
  if (!shownProject) return;
  const claim = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: it must be set before the click's request leaves.
    document.cookie = `bt_studio_project=${shownProject}; path=/; max-age=31536000; samesite=lax`;
  };
  for (const event of ["focus", "pointerdown", "keydown", "submit"]) addEventListener(event, claim, true);
}
