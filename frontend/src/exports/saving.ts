import { html } from "../shared/dom";

const LONGEST_NAME = 120;
const KEPT_MS = 60_000;

export function pageName(): string {
  return document.title.replace(/ · BT Studio$/, "");
}

/** Downloads a file that is named after the page and the part of it that it holds. */
export function save(file: Blob, part: string, extension: string): void {
  const words = [...new Set([pageName().slice(0, LONGEST_NAME / 2), part])]
    .join(" ")
    .match(/[\p{L}\p{N}]+/gu);
  const name = words?.join("-").toLowerCase().slice(0, LONGEST_NAME) ?? "download";
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
