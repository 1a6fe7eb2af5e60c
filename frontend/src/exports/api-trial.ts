/** The form with which the API's page sends a request, and shows it as a curl command. */

import { find, html } from "../shared/dom";

const LONGEST_SHOWN = 100_000;

function filled(form: HTMLFormElement, kind: "parameter" | "part"): [string, HTMLInputElement][] {
  const inputs = [...form.querySelectorAll<HTMLInputElement>(`[data-${kind}]`)];
  return inputs.filter((input) => input.value).map((input) => [input.dataset[kind] ?? "", input]);
}

function address(form: HTMLFormElement): string {
  let path = form.dataset.path ?? "";
  const query = new URLSearchParams();
  for (const [name, { value }] of filled(form, "parameter")) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, value);
  }
  return `${location.origin}${path}${query.size ? `?${query}` : ""}`;
}

function parts(form: HTMLFormElement): [string, string | File][] {
  return filled(form, "part").flatMap(([name, { files, value }]) =>
    [...(files ?? [value])].map((each): [string, string | File] => [name, each]),
  );
}

function command(form: HTMLFormElement): string {
  const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
  const json = form.querySelector("textarea")?.value.replace(/\s*\n\s*/g, " ");
  const lines = [
    `curl -X ${form.dataset.method} ${quoted(address(form))}`,
    '-H "Authorization: Bearer $TOKEN"',
    ...(json ? ["-H 'Content-Type: application/json'", `-d ${quoted(json)}`] : []),
    ...parts(form).map(([name, each]) =>
      each instanceof File
        ? `-F ${quoted(`${name}=@${each.name}`)}`
        : `--form-string ${quoted(`${name}=${each}`)}`,
    ),
  ];
  return lines.join(" \\\n  ");
}

function request(form: HTMLFormElement): Promise<Response> {
  const { method } = form.dataset;
  const headers = { "X-CSRFToken": find<HTMLInputElement>("[name=csrfmiddlewaretoken]").value };
  const json = form.querySelector("textarea")?.value;
  if (json)
    return fetch(address(form), {
      method,
      body: json,
      headers: { ...headers, "Content-Type": "application/json" },
    });
  const body = new FormData();
  for (const [name, each] of parts(form)) body.append(name, each);
  return fetch(address(form), { method, headers, body: parts(form).length ? body : undefined });
}

async function shown(response: Response): Promise<string | Node> {
  const type = response.headers.get("Content-Type") ?? "text/plain";
  if (!/json|^text/.test(type)) {
    const download = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "answer";
    return html("a", { href: URL.createObjectURL(await response.blob()), download }, download);
  }
  const text = await response.text();
  const tidy = text && type.includes("json") ? JSON.stringify(JSON.parse(text), null, 2) : text;
  return tidy.length > LONGEST_SHOWN ? `${tidy.slice(0, LONGEST_SHOWN)}\n…` : tidy;
}

export function bindTrial(form: HTMLFormElement): void {
  const [status, answer] = [find("output", form), find(".api-answer", form)];
  const showCommand = () => find(".api-command", form).replaceChildren(command(form));
  form.addEventListener("input", showCommand);
  showCommand();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    status.replaceChildren(html("span", { class: "spinner" }));
    try {
      const response = await request(form);
      answer.replaceChildren(await shown(response));
      answer.hidden = !answer.textContent;
      status.textContent = `${response.status} ${response.statusText}`;
    } catch {
      status.textContent = "The studio cannot be reached.";
    }
  });
}
