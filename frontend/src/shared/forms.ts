/** Sending a form once, however often it is asked for. */

/** After this long, a form that is still on the screen was stopped on its way, and may be sent again. */
const SENDING_MS = 20_000;
const ACTS_ONCE = "form button:not([type=button]), [data-once], [data-post], [data-restore]";

/** For every page. An answer can come between the two clicks, so being busy is not enough. */
export function refuseRepeats(): void {
  let hasActed = false;
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2) hasActed = (event.target as Element).closest(ACTS_ONCE) !== null;
      else if (hasActed) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    },
    true,
  );

  const sending = new Set<HTMLFormElement>();
  addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (sending.has(form)) return event.preventDefault();
    sending.add(form);
    setTimeout(() => sending.delete(form), SENDING_MS);
  });
}

export function showFault(form: HTMLFormElement, error: unknown): void {
  const fault = form.querySelector("[role=alert]");
  if (fault) Object.assign(fault, { hidden: false, textContent: (error as Error).message });
}

/** Calls `act` in place of sending the form, one call at a time. The form's alert says why one failed. */
export function onSubmit(
  form: HTMLFormElement,
  act: () => Promise<unknown>,
  onFault = (error: unknown) => showFault(form, error),
): void {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await act().catch(onFault);
    form.ariaBusy = null;
  });
}
