/** Small parts for a panel that is brought up to date many times a second. */

import { html } from "../shared/dom";

/** Rewriting equal text would make a screen reader repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]) {
  const element = html("button", { type: "button", class: className }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
