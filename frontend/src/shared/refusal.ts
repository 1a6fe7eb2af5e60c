/** The API's reasons for refusing, with each field called what the page calls it. */

const OF_NO_FIELD = ["detail", "non_field_errors", "file", "files"];
/** A name in quotes is the user's own text. */
const NAME = /(?<![\w'"./])[a-z]+(?:_[a-z]+)+(?![\w'"./])/g;

interface Fault {
  field: string;
  text: string;
}

/** Each belongs to the innermost field that is not a position in a list. */
function faults(body: unknown, field = ""): Fault[] {
  if (typeof body === "string") return [{ field, text: body }];
  return Object.entries(body ?? {}).flatMap(([key, value]) => faults(value, /^\d+$/.test(key) ? field : key));
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function shownLabel(field: string): string | null | undefined {
  const within = document.querySelector("dialog[open]") ?? document;
  const name = CSS.escape(field);
  const control = within.querySelector<HTMLInputElement>(`[name="${name}"]:not([type=hidden])`);
  if (!control) return within.querySelector(`[data-field="${name}"]`)?.textContent;
  // A box's label names one value, and not the field.
  if (["checkbox", "radio"].includes(control.type)) return null;
  return control.ariaLabel ?? control.labels?.[0]?.firstChild?.textContent;
}

function sentence({ field, text }: Fault): string {
  const said = text.replaceAll(NAME, (name) => (shownLabel(name) ? `“${shownLabel(name)?.trim()}”` : name));
  if (!field || OF_NO_FIELD.includes(field)) return said;
  return `${shownLabel(field)?.trim() || capitalised(field.replaceAll(/[_.]/g, " "))}: ${said}`;
}

export function refusalText(body: unknown): string {
  const sentences = faults(body).map(sentence);
  return sentences
    .map((each, place) => (sentences[place + 1] ? each.replace(/[^.?]$/, "$&.") : each))
    .join(" ");
}
