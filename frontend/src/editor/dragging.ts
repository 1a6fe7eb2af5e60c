/** Dragging a node, or a kind from the palette, to a place in the diagram. */

import { html } from "../shared/dom";
import type { Canvas } from "./canvas";
import type { Place } from "./edits";
import { type Item, isWithin, takesChild } from "./outline";
import type { Session } from "./session";
import type { Kind } from "./types";

const CLICK_DISTANCE = 5;
const MIDDLE = 0.55;
const FOLLOW_MS = 30;

/** Where a new node goes when it is put on `target`. A decorator wraps it. */
export function placeOn(target: Item, kind?: Kind, wraps = kind?.children === "one"): Place {
  if (wraps && target.kind?.category !== "definition") return { target, where: "around" };
  return {
    target,
    where: takesChild(target) && (target.kind || target.children.length) ? "inside" : "after",
  };
}

function placeNear(target: Item, below: number, dragged: Item | Kind): Place | null {
  const kind = "number" in dragged ? undefined : dragged;
  if ("number" in dragged && isWithin(target, dragged)) return null;
  if ("number" in dragged && dragged.kind?.category === "definition") {
    return target.parent ? null : { target, where: below < 0 ? "before" : "after" };
  }
  const isBeside = Math.abs(below) > MIDDLE && target.parent && kind?.children !== "one";
  if (isBeside) return { target, where: below < 0 ? "before" : "after" };
  return placeOn(
    target,
    kind,
    kind?.children === "one" || (kind?.children === "many" && !takesChild(target)),
  );
}

export function drag(
  start: PointerEvent,
  session: Session,
  canvas: Canvas,
  dragged: Item | Kind,
  onDrop: (place: Place) => void,
): void {
  if (start.button !== 0 || start.pointerType === "touch") return;
  const ghost = html("div", { class: "drag-ghost" });
  const name = "number" in dragged ? dragged.node.name : dragged.name;
  const listening = new AbortController();
  let pointer = start;
  let place: Place | null = null;

  function follow(): void {
    const { clientX: x, clientY: y } = pointer;
    if (!ghost.isConnected && Math.hypot(x - start.clientX, y - start.clientY) < CLICK_DISTANCE) return;
    const near = canvas.nearest(x, y);
    const target = near && session.outline.items[near.number];
    place = target ? placeNear(target, near.below, dragged) : null;
    canvas.showDrop(place);
    ghost.replaceChildren(name, html("span", {}, place && ` ${place.where} ${place.target.node.name}`));
    ghost.style.translate = `${x + 14}px ${y + 12}px`;
    if (!ghost.isConnected) document.body.append(ghost);
  }

  const timer = setInterval(() => {
    if (ghost.isConnected) canvas.panTowards(pointer.clientX, pointer.clientY);
    follow();
  }, FOLLOW_MS);

  function end(): void {
    listening.abort();
    clearInterval(timer);
    ghost.remove();
    canvas.showDrop(null);
  }

  const options = { signal: listening.signal };
  addEventListener(
    "pointermove",
    (event) => {
      pointer = event;
    },
    options,
  );
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
  addEventListener("pointercancel", end, options);
  addEventListener(
    "pointerup",
    () => {
      follow();
      end();
      if (place) onDrop(place);
    },
    options,
  );
}
