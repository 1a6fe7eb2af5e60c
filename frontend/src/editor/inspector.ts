/** The selected node's help, arguments and comments. */

import { find, html, iconButton } from "../shared/dom";
import { COMMANDS } from "./commands";
import { type Content, rewrite } from "./edits";
import type { Item } from "./outline";
import type { Session } from "./session";
import { valuesFor } from "./suggestions";
import type { Argument } from "./types";

const UNDECLARED = {
  type: "value",
  help: "",
  default: null,
  required: false,
  low: 0,
  words: [],
  many: false,
};

interface Field {
  element: HTMLElement;
  refresh: (item: Item) => void;
}

/** What was entered, as it is written in a tree. Whatever is not a plain value gets its quotes. */
function written(entered: string, { type, many }: Argument): string {
  if (many) return entered.startsWith("[") ? entered : `[${entered}]`;
  const isBare = /^(\$?[a-z_]\w*|[+-]?\d+(\.\d+)?(e[+-]?\d+)?)$/i.test(entered);
  const isText = type === "text" && !entered.startsWith("$");
  return isBare && !isText ? entered : JSON.stringify(entered);
}

export class Inspector {
  private readonly buttons = COMMANDS.map((command) =>
    iconButton(command.icon, `${command.label} (${command.keys.replace("Arrow", "")})`, () =>
      this.session.edit((outline) => command.make(outline, this.session.selected)),
    ),
  );
  private fields: Field[] = [];
  private shape = "";

  constructor(private readonly session: Session) {
    find("#node-commands").append(...this.buttons);
    session.follow(["checked", "selected"], () => this.show(session.selected));
  }

  /** Fields are kept for as long as they fit, so that one being typed in is not replaced. */
  private show(item: Item): void {
    const declared = item.kind?.arguments ?? [];
    const others = Object.keys(item.args).filter(
      (name) => !declared.some((each) => each.name.toLowerCase() === name.toLowerCase()),
    );
    const shape = JSON.stringify([item.number, item.node.name, others]);
    if (shape !== this.shape) {
      this.shape = shape;
      const all = [...declared, ...others.map((name) => ({ ...UNDECLARED, name }))];
      this.fields = [...all.map((each) => this.argument(item, each)), ...this.comments(item)];
      find("#node-fields").replaceChildren(...this.fields.map((field) => field.element));
      find("#node-name").textContent = item.node.name;
      find("#node-help").textContent = item.kind?.help ?? "The game has no node of this name.";
    }
    for (const field of this.fields) field.refresh(item);
    COMMANDS.forEach((command, index) => {
      (this.buttons[index] as HTMLButtonElement).disabled = !command.make(this.session.outline, item);
    });
  }

  private argument(item: Item, argument: Argument): Field {
    const nameIn = ({ args }: Item) =>
      Object.keys(args).find((name) => name.toLowerCase() === argument.name.toLowerCase()) ?? argument.name;
    const placeholder = argument.required ? "required" : `${argument.default ?? ""}`;
    const choices = html("datalist", { id: `values-${argument.name}` });
    const input = html("input", {
      placeholder,
      list: choices.id,
      title: argument.help,
      autocomplete: "off",
      spellcheck: "false",
    });
    const read = (now: Item) => {
      choices.replaceChildren(
        ...valuesFor(this.session, argument).map(({ label }) => html("option", { value: label })),
      );
      const value = now.node.args?.[nameIn(now)];
      return typeof value === "string" ? value : (now.args[nameIn(now)] ?? "");
    };
    const field = this.field(item, argument.name, input, read, (now) => {
      const args = { ...now.args, [nameIn(now)]: written(input.value.trim(), argument) };
      if (!input.value.trim()) delete args[nameIn(now)];
      return { args };
    });
    field.element.append(choices, html("span", { class: "help" }, argument.help));
    return field;
  }

  private comments(item: Item): Field[] {
    const above = html("textarea", { rows: 1, placeholder: "Above the node" });
    const beside = html("input", { placeholder: "At the end of its line" });
    return [
      this.field(
        item,
        "Comment",
        above,
        ({ node }) => node.comments?.join("\n") ?? "",
        () => ({
          comments: above.value.trim() ? above.value.trimEnd().split("\n") : [],
        }),
      ),
      this.field(
        item,
        "Remark",
        beside,
        ({ node }) => node.remark ?? "",
        () => ({ remark: beside.value.trim() }),
      ),
    ];
  }

  private field(
    { number }: Item,
    label: string,
    control: HTMLInputElement | HTMLTextAreaElement,
    read: (item: Item) => string,
    changes: (item: Item) => Partial<Content>,
  ): Field {
    let shown: string | undefined;
    control.setAttribute("aria-label", label);
    control.addEventListener("change", () =>
      this.session.edit((outline) => {
        const item = outline.items[number];
        return item && rewrite(outline, item, changes(item));
      }),
    );
    const refresh = (item: Item) => {
      const value = read(item);
      if (value !== shown) control.value = value;
      shown = value;
    };
    return { element: html("label", { class: "node-field" }, html("b", {}, label), control), refresh };
  }
}
