import type { Detail, Point } from "../games/renderer";
import { html } from "../shared/dom";

const GAP = 18;

/** A note beside the pointer on what lies under it. A tap leaves it there until a tap elsewhere. */
export class Inspector {
  private readonly note = html("div", { class: "replay-note", role: "tooltip", hidden: true });
  private point?: Point;
  private shown = "";

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly inspect: (point: Point) => Detail[],
  ) {
    canvas.after(this.note);
    const follow = ({ offsetX, offsetY }: PointerEvent) => this.moveTo({ x: offsetX, y: offsetY });
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointercancel", () => this.moveTo());
    canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || this.moveTo());
    addEventListener("pointerdown", ({ target }) => target === canvas || this.moveTo());
  }

  refresh(): void {
    const details = this.point ? this.inspect(this.point) : [];
    const key = JSON.stringify(details);
    if (key === this.shown) return;
    this.shown = key;
    this.note.hidden = !details.length;
    this.note.replaceChildren(
      ...details.map(({ title, lines }) =>
        html("div", {}, html("b", {}, title), ...lines.map((line) => html("p", {}, line))),
      ),
    );
    this.place();
  }

  private moveTo(point?: Point): void {
    this.point = point;
    this.refresh();
    this.place();
  }

  private place(): void {
    const { canvas, note, point } = this;
    if (!point) return;
    const left = Math.min(point.x - note.offsetWidth / 2, canvas.clientWidth - note.offsetWidth);
    const top = point.y > canvas.clientHeight / 2 ? point.y - GAP - note.offsetHeight : point.y + GAP;
    note.style.translate = `${canvas.offsetLeft + Math.max(left, 0)}px ${Math.max(canvas.offsetTop + top, 0)}px`;
  }
}
