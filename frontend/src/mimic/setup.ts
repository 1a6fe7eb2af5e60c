/** Sending the form that starts a tuner to the API. */

import { type Control, followChoices } from "../run/dependent-form";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import type { Api } from "../shared/schema";
import "./setup.css";

/** Short enough to read out and type again. */
const RANDOM_SEEDS = 1_000_000;

function choiceLimit(row: HTMLElement, boxes: HTMLInputElement[]): string {
  const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
  if (!ticked.length) throw new Error(`${row.dataset.parameter}: keep at least one of its choices.`);
  return ticked.length < boxes.length ? ticked.join(",") : "";
}

/** In the API's notation, or empty to leave the parameter free. */
function limitOf(row: HTMLElement): string {
  const boxes = [...row.querySelectorAll<HTMLInputElement>("[type=checkbox]")];
  if (boxes.length) return choiceLimit(row, boxes);
  const input = (name: string) => find<HTMLInputElement>(`[data-limit=${name}]`, row);
  const ends = [input("low"), input("high")];
  const range = ends.map((end) => end.value.trim() || end.placeholder).join("..");
  return input("fixed").value.trim() || (ends.some((end) => end.value.trim()) ? range : "");
}

function filled(entries: string[][]): object {
  return Object.fromEntries(entries.filter(([, value]) => value));
}

function request(form: HTMLFormElement): object {
  const data = new FormData(form);
  const names = ["project", "name", "game", "tree", "method", "opponent", "map_set", "seed", "tempo"];
  const settings = [...form.querySelectorAll<Control>("[data-setting]")];
  const rows = [...form.querySelectorAll<HTMLElement>("[data-parameter]")];
  return {
    seed: Math.floor(Math.random() * RANDOM_SEEDS),
    ...filled(names.map((name) => [name, `${data.get(name) ?? ""}`.trim()])),
    settings: filled(settings.map(({ name, value }) => [name, value.trim()])),
    limits: filled(rows.map((row) => [row.dataset.parameter ?? "", limitOf(row)])),
  };
}

interface Extras {
  /** More of the request. It may throw an error for the user. */
  more?: () => Promise<object>;
  onFresh?: (page: Document) => void;
}

export function bindSetup(form: HTMLFormElement, url: string, { more, onFresh }: Extras = {}): void {
  const [start, refusal] = [find<HTMLButtonElement>("#start"), find("#refusal")];
  followChoices(form, ["game", "tree", "method"], onFresh);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    start.disabled = refusal.hidden = true;
    try {
      const body = { ...request(form), ...(await more?.()) };
      location.assign((await send<Api<"Started">>("POST", url, body)).page);
    } catch (error) {
      refusal.textContent = `The run was not started. ${(error as Error).message}`;
      start.disabled = refusal.hidden = false;
    }
  });
  // Coming back to the page restores it as it was left.
  addEventListener("pageshow", () => start.removeAttribute("disabled"));
}
