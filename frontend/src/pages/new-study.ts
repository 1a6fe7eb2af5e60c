import { followChoices } from "../run/dependent-form";
import { send } from "../shared/api";
import { coalesced, sleep } from "../shared/coalesced";
import { find } from "../shared/dom";
import { counted } from "../shared/format";
import { onSubmit, showFault } from "../shared/forms";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";
import { connectAxes, offerFreshSettings, showReadings, typedAxes } from "../studies/axes";
import "../studies/studies.css";
import { roughly } from "../studies/time";

type Plan = Api<"Plan", Record<"typed" | "leaves", Record<string, string[]>>>;

const TYPING_MS = 250;
const form = find<HTMLFormElement>("#new-study");

function order(): object {
  const data = new FormData(form);
  const settings: Record<string, unknown> = {};
  const asked: Record<string, unknown> = {};
  for (const [name, value] of data)
    if (`${value}`.trim())
      (find(`[name=${name}]`, form).hasAttribute("data-setting") ? settings : asked)[name] = value;
  return { ...asked, methods: data.getAll("methods"), settings, typed: typedAxes() };
}

function sizeText({ cells, trials, runs, seconds }: Plan): string {
  const time =
    seconds === null ? "Its time will be estimated once it starts" : `It will take ${roughly(seconds)}`;
  return `${counted(cells, "cell")} × ${counted(trials, "trial")} = ${counted(runs, "run")}. ${time}.`;
}

function say(element: Element | null, text = ""): void {
  if (element) Object.assign(element, { textContent: text, hidden: !text });
}

/** Without a plan, nothing of the last one stays. */
function show(plan?: Plan): void {
  find("output", form).textContent = plan ? sizeText(plan) : "";
  for (const badge of form.querySelectorAll<HTMLElement>("[data-leaves]"))
    say(badge, plan?.leaves[badge.dataset.leaves ?? ""]?.join(", "));
  say(form.querySelector("#leaves-note"), plan?.leaves_note);
  showReadings(plan?.typed ?? {});
}

const showPlan = coalesced(async () => {
  await sleep(TYPING_MS);
  // A new game is planned once its opponents and maps are here.
  if (new FormData(form).get("game") !== (find("#details").dataset.game ?? null)) return;
  try {
    show(await send<Plan>("POST", form.dataset.plan ?? "", order()));
    find("[role=alert]", form).hidden = true;
  } catch (error) {
    show();
    showFault(form, error);
  }
});

if (form.querySelector("#axes")) {
  connectAxes(showPlan);
  followChoices(form, ["game"], () => {
    offerFreshSettings();
    void showPlan();
  });
}
form.addEventListener("input", showPlan);
onSubmit(form, async () => leaveFor((await send<Api<"Study">>("POST", form.action, order())).page));
addEventListener("pageshow", showPlan);
