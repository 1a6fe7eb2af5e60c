/** The buttons for a side's orders. The server says which are feasible, at what price, or why not. */

import "./controls.css";
import type { Args } from "../../play/messages";
import { button, capitalised, setText } from "../../play/widgets";
import { html } from "../../shared/dom";
import { drawHouse } from "./buildings";
import { type Context, drawAt } from "./pen";
import type { BuildingType, Player, UnitType } from "./types";
import { drawToken } from "./units";

export interface Offer {
  name: string;
  kind: string;
  /** The action's first arguments. */
  args: Args;
  price: number;
  refusal: string | null;
  /** How many soldiers can be spawned now. */
  most?: number;
}

export interface Offers {
  player: number;
  focus: number | null;
  /** The cells that can be settled. */
  sites: number[];
  offers: Offer[];
}

export interface Order {
  name: string;
  kind: string;
  label: string;
  key: string;
  purpose: string;
}

function order(name: string, kind: string, key: string, purpose: string, label = kind || name): Order {
  return { name, kind, key, purpose, label: capitalised(label) };
}

export const ORDERS = [
  order("settle", "farm", "f", "Earns gold"),
  order("settle", "barracks", "b", "Trains soldiers"),
  order("settle", "tower", "t", "Shoots, and claims land"),
  order("settle", "castle", "c", "Claims land, earns gold"),
  order("spawn", "peasant", "p", "beat knights", "peasants"),
  order("spawn", "archer", "a", "beat peasants", "archers"),
  order("spawn", "knight", "k", "beat archers", "knights"),
  order("upgrade", "", "u", "Raises its level"),
  order("repair", "", "r", "Restores its health"),
  order("move", "25", "1", "Split off", "25%"),
  order("move", "50", "2", "Split off", "50%"),
  order("move", "75", "3", "Split off", "75%"),
  order("move", "100", "4", "Move", "All"),
];
const SIGN_PIXELS = 78;
const SIGN_SPAN = 27;

export function offerFor({ name, kind }: Pick<Order, "name" | "kind">, offers: Offers | null) {
  return offers?.offers.find((each) => each.name === name && each.kind === kind);
}

class OrderButton {
  readonly element: HTMLElement;
  private readonly price = html("span", { class: "rts-price" });
  private readonly note = html("small");
  private readonly sign = html("canvas", { width: SIGN_PIXELS, height: SIGN_PIXELS });
  private signedFor?: Player;

  constructor(
    readonly order: Order,
    onClick: () => void,
  ) {
    const { name, label, key } = order;
    const title = html("b", {}, `${label} `, this.price);
    const shortcut = html("kbd", { class: "wide-only", "aria-hidden": "true" }, key.toUpperCase());
    const className = `button rts-offer${name === "move" ? " rts-share" : ""}`;
    this.element = button(className, onClick, this.isStanding ? this.sign : "", title, shortcut, this.note);
    this.element.ariaKeyShortcuts = key;
  }

  /** Whether it is there whatever is selected. */
  private get isStanding(): boolean {
    return this.order.name === "settle" || this.order.name === "spawn";
  }

  show(offer: Offer | undefined, player: Player, isArmed: boolean): void {
    const { element, order } = this;
    const purpose = offer?.most ? `${offer.most} ready; ${order.purpose}` : order.purpose;
    const note = capitalised(offer?.refusal ?? purpose);
    element.hidden = !offer && !this.isStanding;
    element.ariaDisabled = `${!offer || offer.refusal !== null}`;
    element.ariaPressed = order.name === "settle" || order.name === "move" ? `${isArmed}` : null;
    element.title = note;
    setText(this.price, offer?.price ? `${offer.price} g` : "");
    setText(this.note, note);
    if (this.isStanding && player !== this.signedFor) this.drawSign(player);
  }

  private drawSign(player: Player): void {
    const context = this.sign.getContext("2d") as Context;
    const { name, kind } = this.order;
    this.signedFor = player;
    context.reset();
    drawAt(context, { x: SIGN_PIXELS / 2, y: SIGN_PIXELS / 2 }, SIGN_PIXELS / SIGN_SPAN, () => {
      if (name === "settle") drawHouse(context, kind as BuildingType, player);
      else drawToken(context, player, kind as UnitType);
    });
  }
}

export class Panel {
  private readonly buttons: OrderButton[];
  private readonly quantityField = html("input", { type: "number", min: 1, placeholder: "All" });
  private readonly selection = html("h3", { class: "rts-heading" });

  constructor(root: HTMLElement, onOrder: (order: Order) => void) {
    this.buttons = ORDERS.map((order) => new OrderButton(order, () => onOrder(order)));
    const named = (...names: string[]) =>
      this.buttons.filter(({ order }) => names.includes(order.name)).map(({ element }) => element);
    const quantity = html("label", { class: "rts-quantity" }, "How many", this.quantityField);
    root.append(
      html("h3", { class: "rts-heading" }, "Settle a building (prices in gold)"),
      html("div", { class: "rts-offers" }, ...named("settle")),
      html("h3", { class: "rts-heading" }, "Spawn soldiers (price each)"),
      html("div", { class: "rts-offers" }, ...named("spawn"), quantity),
      this.selection,
      html("div", { class: "rts-offers rts-selection" }, ...named("upgrade", "repair", "move")),
    );
  }

  /** The most soldiers that the person wants to spawn at once. */
  get quantity(): number {
    return Math.max(Math.floor(this.quantityField.valueAsNumber), 0) || Number.POSITIVE_INFINITY;
  }

  show(offers: Offers | null, player: Player, selection: string, armed?: Order): void {
    setText(this.selection, selection);
    for (const each of this.buttons) each.show(offerFor(each.order, offers), player, each.order === armed);
  }
}
