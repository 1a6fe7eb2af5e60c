import { send } from "../shared/api";
import { coalesced, sleep } from "../shared/coalesced";
import { find } from "../shared/dom";
import { counted } from "../shared/format";
import "../studies/studies.css";
import { roughly } from "../studies/time";

interface Plan {
  cells: number;
  trials: number;
  runs: number;
  seconds: number | null;
}

const TYPING_MS = 250;
const form = find<HTMLFormElement>("#new-study");
const [size, fault] = [find("output", form), find("[role=alert]", form)];

/** Each chosen setting's values. A setting that is chosen twice has those of both rows. */
function axes(): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const row of form.querySelectorAll(".study-axis")) {
    const name = find<HTMLSelectElement>("select", row).value;
    const values = find<HTMLInputElement>("input", row).value.match(/[^,;\s]+/g);
    if (name && values) found.set(name, [...(found.get(name) ?? []), ...values]);
  }
  return found;
}

function order(): object {
  const data = new FormData(form);
  const settings: Record<string, unknown> = {};
  const asked: Record<string, unknown> = {};
  const vary: Record<string, string[]> = {};
  for (const [name, value] of data)
    if (`${value}`.trim())
      (find(`[name=${name}]`, form).hasAttribute("data-setting") ? settings : asked)[name] = value;
  for (const [name, values] of axes()) {
    if (values.length > 1) vary[name] = values;
    else settings[name] = values[0];
  }
  return { ...asked, methods: data.getAll("methods"), settings, vary };
}

function showFault(error: unknown): void {
  Object.assign(fault, { hidden: false, textContent: (error as Error).message });
  size.textContent = "";
}

const showPlan = coalesced(async () => {
  await sleep(TYPING_MS);
  try {
    const { cells, trials, runs, seconds } = await send<Plan>("POST", form.dataset.plan ?? "", order());
    const time =
      seconds === null ? "Its time will be estimated once it starts" : `It will take ${roughly(seconds)}`;
    size.textContent = `${counted(cells, "cell")} × ${counted(trials, "trial")} = ${counted(runs, "run")}. ${time}.`;
    fault.hidden = true;
  } catch (error) {
    showFault(error);
  }
});

form.addEventListener("click", ({ target }) => {
  const button = (target as Element).closest("button");
  if (button?.id === "add-axis") {
    find("#axes").append(find<HTMLTemplateElement>("template", form).content.cloneNode(true));
    find("#axes > :last-child select").focus();
  } else if (button?.matches(".study-axis button")) {
    button.parentElement?.remove();
    find("#add-axis").focus();
    void showPlan();
  }
});
form.addEventListener("input", showPlan);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const submit = find<HTMLButtonElement>("[type=submit]", form);
  submit.disabled = true;
  await send<{ page: string }>("POST", form.action, order()).then(
    ({ page }) => location.assign(page),
    showFault,
  );
  submit.disabled = false;
});
addEventListener("pageshow", showPlan);
