/** What can be done to the selected node, by button or key. */

import { copy, type Edit, move, remove, unwrap } from "./edits";
import { type Item, type Outline, takesChild } from "./outline";

export interface Command {
  label: string;
  icon: string;
  keys: string;
  /** The edit, or nothing if it does not apply to this node. */
  make: (outline: Outline, item: Item) => Edit | undefined;
}

function sibling(item: Item, by: number): Item | undefined {
  return item.parent?.children[item.parent.children.indexOf(item) + by];
}

function moving(
  where: "before" | "after" | "inside",
  find: (item: Item) => Item | undefined,
): Command["make"] {
  return (outline, item) => {
    const target = find(item);
    return target && (where !== "inside" || takesChild(target))
      ? move(outline, item, { target, where })
      : undefined;
  };
}

export const COMMANDS: Command[] = [
  { label: "Move up", icon: "up", keys: "Alt+ArrowUp", make: moving("before", (item) => sibling(item, -1)) },
  {
    label: "Move down",
    icon: "down",
    keys: "Alt+ArrowDown",
    make: moving("after", (item) => sibling(item, 1)),
  },
  {
    label: "Move out of its parent",
    icon: "previous",
    keys: "Alt+ArrowLeft",
    make: moving("after", ({ parent }) => parent?.parent && parent),
  },
  {
    label: "Move into the branch above",
    icon: "next",
    keys: "Alt+ArrowRight",
    make: moving("inside", (item) => sibling(item, -1)),
  },
  {
    label: "Duplicate",
    icon: "copy",
    keys: "Ctrl+D",
    make: (outline, item) =>
      item.number ? copy(outline, item, { target: item, where: "after" }) : undefined,
  },
  {
    label: "Remove, keeping its children",
    icon: "minus",
    keys: "Shift+Delete",
    make: (outline, item) =>
      (item.parent ? item.children.length : !item.number && item.children.length === 1)
        ? unwrap(outline, item)
        : undefined,
  },
  {
    label: "Delete",
    icon: "delete",
    keys: "Delete",
    make: (outline, item) => (item.number ? remove(outline, item) : undefined),
  },
];

/** A key press in the form of `Command.keys`. The Command key counts as Ctrl, and Backspace as Delete. */
export function chord(event: KeyboardEvent): string {
  const key =
    event.key === "Backspace" ? "Delete" : event.key?.length === 1 ? event.key.toUpperCase() : event.key;
  return [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift", key]
    .filter(Boolean)
    .join("+");
}
