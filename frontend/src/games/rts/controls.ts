/** Commanding a side by mouse, touch or keys. */

import type { State } from "../../play/messages";
import { capitalised } from "../../play/widgets";
import { counted } from "../../shared/format";
import { toast } from "../../shared/toast";
import type { Controls, Keys, PlayPage } from "../controls";
import type { Moment } from "../renderer";
import type { RtsRenderer } from ".";
import { adviceFor } from "./controls-advice";
import { type Offers, ORDERS, type Order, offerFor, Panel } from "./controls-panel";
import { type Building, buildingsOf, type Frame, type Player, type Unit, unitsOf } from "./types";

type Piece = Unit | Building;

const WHOLE_UNIT = { name: "move", kind: "100" };

function isUnit(piece?: Piece): piece is Unit {
  return piece !== undefined && "quantity" in piece;
}

class RtsControls implements Controls {
  readonly keys: Keys = {
    ...Object.fromEntries(ORDERS.map((order) => [order.key, () => this.give(order)])),
    ArrowLeft: () => this.nudge(-1, 0),
    ArrowRight: () => this.nudge(1, 0),
    ArrowUp: () => this.nudge(0, -1),
    ArrowDown: () => this.nudge(0, 1),
    Enter: () => this.cursor !== undefined && this.act(this.cursor, this.piecesOn(this.cursor)),
    n: () => this.selectNext([...this.units, ...this.buildings]),
    Escape: () => (this.armed ? this.arm(undefined) : this.select(undefined)),
  };
  private readonly panel: Panel;
  private frame!: Frame;
  private offers: Offers | null = null;
  private units: Unit[] = [];
  private buildings: Building[] = [];
  private choice?: { player: Player; id: number };
  /** The order that waits for a cell. */
  private armed?: Order;
  private cursor?: number;

  constructor(private readonly page: PlayPage<RtsRenderer>) {
    this.panel = new Panel(page.panel, (order) => this.give(order));
    const { canvas } = page;
    canvas.addEventListener("click", (event) => this.click(event, event.shiftKey));
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.click(event, true);
    });
    canvas.addEventListener("pointermove", (event) => this.point(this.cellUnder(event)));
  }

  show({ frame, offers }: State<Frame, Offers>): string {
    const { renderer, player } = this.page;
    this.frame = frame;
    this.units = unitsOf(renderer.scene, frame).filter((each) => each.player === player);
    this.buildings = buildingsOf(renderer.scene, frame).filter((each) => each.player === player);
    const { selected } = this;
    if (!selected) this.choice = undefined;
    if (!offers || (this.armed?.name === "move" && !selected)) this.armed = undefined;
    this.offers = offers?.player === player ? offers : null;
    const highlighted = this.armed?.name === "settle" ? offers?.sites : [];
    renderer.marks = { selected: this.choice, highlighted, cursor: this.cursor };
    this.panel.show(this.offers, player as Player, this.describe(selected), this.armed);
    return this.advice(selected);
  }

  private get selected(): Piece | undefined {
    const { choice } = this;
    return [...this.units, ...this.buildings].find(
      ({ player, id }) => player === choice?.player && id === choice.id,
    );
  }

  private describe(piece?: Piece): string {
    if (!piece) return "Click a unit or building of yours to select it, or press N";
    const what = isUnit(piece) ? counted(piece.quantity, piece.type) : `${piece.type}, level ${piece.level}`;
    return `Selected: ${what}`;
  }

  private advice(selected?: Piece): string {
    const { armed } = this;
    const keys = "or use the arrow keys and Enter. Esc cancels.";
    if (armed?.name === "settle") return `Click a highlighted cell for the ${armed.kind}, ${keys}`;
    if (armed) return `Click the cell to send ${armed.label.toLowerCase()} of them to, ${keys}`;
    if (isUnit(selected)) {
      return "Click a cell to send them there, or first choose a share to split off. Right-click a unit of the same type to join it.";
    }
    const canSpawn = this.offers?.offers.some((each) => each.most) ?? false;
    return adviceFor(this.buildings, this.units, canSpawn);
  }

  private give(order: Order): void {
    const offer = offerFor(order, this.offers);
    if (!offer) {
      if (this.offers) toast(`First select a ${order.name === "move" ? "unit" : "building"}.`, "error");
    } else if (offer.refusal) toast(`${order.label}: ${offer.refusal}`, "error");
    else if (order.name === "settle" || order.name === "move")
      this.arm(order === this.armed ? undefined : order);
    else if (offer.most)
      this.page.post(order.name, [...offer.args, Math.min(offer.most, this.panel.quantity)]);
    else this.page.post(order.name, offer.args);
  }

  private click(event: MouseEvent, onlyMove: boolean): void {
    const cell = this.cellUnder(event);
    if (cell === undefined) return;
    const { renderer, canvas, moment, player } = this.page;
    const drawn = renderer.unitsUnder(canvas, moment as Moment<Frame>, {
      x: event.offsetX,
      y: event.offsetY,
    });
    const pieces = [
      ...drawn.filter((each) => each.player === player),
      ...this.buildings.filter((each) => each.cell === cell),
    ];
    this.act(cell, onlyMove && isUnit(this.selected) ? [] : pieces);
  }

  /** Finish the armed order, else select one of `pieces`, else send the selected unit. */
  private act(cell: number, pieces: Piece[]): void {
    if (this.armed?.name === "settle") this.settle(this.armed, cell);
    else if (pieces.length && !this.armed) this.selectNext(pieces);
    else if (isUnit(this.selected)) this.move(this.selected, cell);
    else this.select(undefined);
  }

  private settle(order: Order, cell: number): void {
    const offer = offerFor(order, this.offers);
    if (!offer || offer.refusal) toast(capitalised(offer?.refusal ?? "that is not possible now"), "error");
    else if (!this.offers?.sites.includes(cell)) toast("Choose a free cell in your own land.", "error");
    else {
      this.page.post("settle", [...offer.args, ...this.grid.position(cell)]);
      this.arm(undefined);
    }
  }

  private move(unit: Unit, cell: number): void {
    const share = Number((this.armed ?? WHOLE_UNIT).kind);
    if (this.grid.terrain(cell) !== ".") toast("Nobody can walk on water or mountains.", "error");
    else {
      this.page.post("move", [unit.id, ...this.grid.position(cell), share]);
      this.arm(undefined);
    }
  }

  private selectNext(pieces: Piece[]): void {
    const piece = pieces[(pieces.findIndex(({ id }) => id === this.choice?.id) + 1) % pieces.length];
    this.cursor = piece?.cell ?? this.cursor;
    this.select(piece);
  }

  private select(piece?: Piece): void {
    this.choice = piece && { player: piece.player, id: piece.id };
    this.page.send({ type: "focus", player: this.page.player, entity: piece?.id });
    this.arm(undefined);
  }

  private arm(order?: Order): void {
    const sites = this.offers?.sites ?? [];
    this.armed = order;
    if (order?.name === "settle" && !sites.includes(this.cursor ?? -1)) this.cursor = sites[0];
    this.page.refresh();
  }

  private nudge(columns: number, rows: number): void {
    const from = this.cursor ?? this.buildings[0]?.cell ?? 0;
    const to = from + columns + rows * this.page.renderer.scene.stride;
    this.point(this.grid.terrain(to) ? to : from);
  }

  private point(cell?: number): void {
    if (cell === this.cursor) return;
    this.cursor = cell;
    this.page.refresh();
  }

  private piecesOn(cell: number): Piece[] {
    return [...this.units, ...this.buildings].filter((each) => each.cell === cell);
  }

  private cellUnder({ offsetX, offsetY }: MouseEvent): number | undefined {
    return this.page.renderer.cellAt(this.page.canvas, this.frame, { x: offsetX, y: offsetY });
  }

  private get grid() {
    return this.page.renderer.grid(this.frame);
  }
}

export function createControls(page: PlayPage<RtsRenderer>): Controls {
  return new RtsControls(page);
}
