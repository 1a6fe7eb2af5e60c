import { send } from "../shared/api";
import { toastError } from "../shared/toast";

export async function toggleStar(button: Element, runUrl: string): Promise<void> {
  const starred = button.getAttribute("aria-pressed") !== "true";
  await send("PATCH", runUrl, { starred }).then(
    () => button.setAttribute("aria-pressed", `${starred}`),
    toastError,
  );
}
