import type { Api } from "../shared/schema";
import "../editor/history.css";
import { acceptDrops, pathOf } from "../library/drop-zone";
import "../library/library.css";
import { getPage, send } from "../shared/api";
import { find, html } from "../shared/dom";
import { toastError } from "../shared/toast";

type Project = Api<"MainFile">;

const isXml = (file: File) => /\.(xml|btproj)$/i.test(file.name);
const isZip = (file: File) => /\.zip$/i.test(file.name);

function withFiles(body: FormData, files: File[]): FormData {
  for (const file of files) {
    body.append("file", file);
    body.append("path", pathOf(file));
  }
  return body;
}

function refusal(error: unknown, about = ""): HTMLElement {
  const { message } = error as Error;
  return html("li", { class: "notice error" }, message.includes(about) ? message : `${about}: ${message}`);
}

async function imported(form: HTMLFormElement, files: File[], project?: Project): Promise<HTMLElement> {
  const body = withFiles(new FormData(form), files);
  if (project) body.set("main", project.main);
  try {
    const { id, name, latest } = await send<Api<"NamedTreeDetail">>("POST", form.action, body);
    const whence = project && project.files.length > 1 ? ` from ${project.files.length} files` : "";
    const outcome = latest.problem ? `, but cannot run: ${latest.problem.cause}` : ".";
    const text = html("p", {}, html("a", { href: `/trees/${id}/` }, name), ` is imported${whence}${outcome}`);
    return html("li", { class: `notice ${latest.problem ? "warning" : "success"}` }, text);
  } catch (error) {
    return refusal(error, project?.main ?? files[0]?.name);
  }
}

/** One tree for each main file, with what it includes. `files` are XML, or one zip. */
async function* importProjects(form: HTMLFormElement, files: File[]): AsyncGenerator<HTMLElement> {
  const zip = files.find(isZip);
  let projects: Project[];
  try {
    projects = await send<Project[]>("POST", "/api/drafts/main-files/", withFiles(new FormData(), files));
  } catch (error) {
    yield refusal(error, zip?.name);
    return;
  }
  const isIn = (file: File, project: Project) => file === zip || project.files.includes(pathOf(file));
  for (const project of projects) {
    const needed = files.filter((file) => isIn(file, project));
    yield await imported(form, needed, project);
  }
  // Of a file that was chosen by itself, say what is wrong. A folder may hold any other XML.
  for (const file of files)
    if (pathOf(file) === file.name && !projects.some((each) => isIn(file, each)))
      yield await imported(form, [file]);
}

async function* importAll(form: HTMLFormElement, files: File[]): AsyncGenerator<HTMLElement> {
  for (const file of files) {
    if (isZip(file)) yield* importProjects(form, [file]);
    else if (!isXml(file) && (pathOf(file) === file.name || /\.(bt|json|txt)$/i.test(file.name)))
      yield await imported(form, [file]);
  }
  if (files.some(isXml)) yield* importProjects(form, files.filter(isXml));
}

function bindImport(form: HTMLFormElement): void {
  const input = find<HTMLInputElement>("[type=file]", form);
  const log = find(".upload-log", form);
  acceptDrops(input);
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    log.replaceChildren();
    for await (const outcome of importAll(form, files)) log.append(outcome);
    if (!log.children.length) log.append(refusal(new Error("None of these files holds a tree.")));
    getPage(location.href).then((fresh) => find("#library").replaceWith(find("#library", fresh)), toastError);
  });
}

document.querySelectorAll<HTMLFormElement>("#import").forEach(bindImport);
