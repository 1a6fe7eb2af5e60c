/** The form that says what each of a log's columns is for. */

import { send } from "../shared/api";
import { find } from "../shared/dom";
import { onSubmit } from "../shared/forms";
import { leaveFor } from "../shared/navigation";

const ONE_OF_EACH = ["action", "episode"];

export function bindChoices(form: HTMLFormElement): void {
  const columns = [...form.querySelectorAll<HTMLElement>("[data-column]")].map((item) => ({
    old: item.dataset.column ?? "",
    name: find<HTMLInputElement>("input", item),
    use: find<HTMLSelectElement>("select", item),
  }));
  const usedAs = (use: string) =>
    columns.filter((each) => each.use.value === use).map((each) => each.name.value.trim());

  for (const { use } of columns) {
    use.addEventListener("change", () => {
      for (const other of ONE_OF_EACH.includes(use.value) ? columns : [])
        if (other.use !== use && other.use.value === use.value) other.use.value = "observed";
    });
  }
  for (const button of document.querySelectorAll<HTMLElement>("[data-ignore]")) {
    button.addEventListener("click", () => {
      for (const { name, use } of columns)
        if (name.defaultValue === button.dataset.ignore) use.value = "ignore";
      find<HTMLDetailsElement>("#columns").open = true;
      form.scrollIntoView({ block: "end" });
      form.requestSubmit();
    });
  }
  onSubmit(form, async () => {
    const [action] = usedAs("action");
    if (action === undefined) throw new Error("Choose Action for the column that the tree should learn.");
    const renamed = columns.filter(({ old, name }) => name.value.trim() !== old);
    await send("POST", form.action, {
      ...Object.fromEntries(new FormData(form)),
      action,
      episode: usedAs("episode")[0] ?? "",
      ignore: usedAs("ignore"),
      rename: Object.fromEntries(renamed.map(({ old, name }) => [old, name.value])),
    });
    await leaveFor(location.pathname, "replace");
  });
}
