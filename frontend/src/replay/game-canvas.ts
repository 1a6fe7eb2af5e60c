import type { Moment, Renderer } from "../games/renderer";
import { onThemeChange } from "../shared/theme";

/** A canvas with one pixel for each of the screen's, whatever its size and the zoom. */
export class GameCanvas {
  private readonly context: CanvasRenderingContext2D;
  private moment?: Moment<unknown>;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly renderer: Renderer,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    canvas.style.setProperty("--aspect", String(renderer.aspect));
    new ResizeObserver(() => this.draw()).observe(canvas);
    // Zooming, or moving to another screen, changes the pixel ratio but not the canvas's size.
    addEventListener("resize", () => this.draw());
    onThemeChange(() => this.draw());
  }

  show(moment: Moment<unknown>): void {
    this.moment = moment;
    this.draw();
  }

  /** Calls back when an agent is clicked, in a game whose renderer can tell. */
  onPick(listener: (agent: number) => void): void {
    const { canvas } = this;
    const agentAt = ({ offsetX, offsetY }: MouseEvent) => {
      const point = { x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio };
      return this.moment && this.renderer.agentAt?.(canvas, point, this.moment.frame);
    };
    canvas.addEventListener("pointermove", (event) => {
      canvas.style.cursor = agentAt(event) === undefined ? "" : "pointer";
    });
    canvas.addEventListener("click", (event) => {
      const agent = agentAt(event);
      if (agent !== undefined) listener(agent);
    });
  }

  private draw(): void {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!this.moment || !width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.renderer.draw(this.context, this.moment);
  }
}
