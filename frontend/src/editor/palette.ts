/** Every kind of node, to drag into the diagram or to add at the selection. */

import { find, html } from "../shared/dom";
import type { Canvas } from "./canvas";
import { drag, placeOn } from "./dragging";
import { add, type Place } from "./edits";
import type { Session } from "./session";
import type { Kind } from "./types";

const GROUPS = {
  composite: "Composites",
  action: "Actions",
  condition: "Conditions",
  decorator: "Decorators",
  definition: "Definitions",
};

export function connectPalette(session: Session, canvas: Canvas): void {
  const filter = find<HTMLInputElement>("#palette-filter");
  const list = find("#palette-list");
  let shown = "";

  async function put(kind: Kind, place: () => Place): Promise<void> {
    filter.value = "";
    await session.edit((outline) => add(outline, kind, place()));
    show();
    canvas.focusSelected();
  }

  function entry(kind: Kind): HTMLElement {
    const button = html(
      "button",
      { class: `palette-node ${kind.category}`, title: kind.help, tabindex: -1 },
      kind.name,
    );
    button.addEventListener("click", ({ shiftKey }) => {
      const wraps = kind.children === "one" || (shiftKey && kind.children === "many");
      void put(kind, () => placeOn(session.selected, kind, wraps));
    });
    button.addEventListener("pointerdown", (event) =>
      drag(event, session, canvas, kind, (place) => put(kind, () => place)),
    );
    return button;
  }

  function show(): void {
    const wanted = filter.value.trim().toLowerCase();
    const kinds = session.outline.offered.filter((kind) => kind.name.toLowerCase().includes(wanted));
    const names = JSON.stringify(kinds.map((kind) => kind.name));
    if (names === shown) return;
    shown = names;
    const groups = Object.entries(GROUPS).flatMap(([category, title]) => {
      const members = kinds.filter((kind) => kind.category === category);
      members.sort((a, b) => +b.from_game - +a.from_game);
      return members.length ? [html("h3", {}, title), ...members.map(entry)] : [];
    });
    list.replaceChildren(
      ...(groups.length ? groups : [html("p", { class: "help" }, "No node has that name.")]),
    );
  }

  function onKey(event: KeyboardEvent): void {
    const buttons = [...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) (buttons[buttons.indexOf(event.target as HTMLButtonElement) + step] ?? filter).focus();
    else if (event.key === "Escape") canvas.focusSelected();
    else if (event.key === "Enter") {
      const named = buttons.find(
        (each) => each.textContent?.toLowerCase() === filter.value.trim().toLowerCase(),
      );
      const chosen = event.target === filter ? (named ?? buttons[0]) : event.target;
      chosen?.dispatchEvent(new MouseEvent("click", { shiftKey: event.shiftKey }));
    } else return;
    event.preventDefault();
  }

  filter.addEventListener("input", show);
  find("#palette").addEventListener("keydown", onKey);
  session.follow(["checked"], show);
}
