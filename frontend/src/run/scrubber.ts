/** The generation slider. It follows the newest generation until the user picks one, which the address keeps. */

import { find } from "../shared/dom";
import { number } from "../shared/format";
import { queryInteger, setQuery } from "../shared/url";

export class Scrubber {
  private readonly slider = find<HTMLInputElement>("#generation");
  private readonly follow = find<HTMLButtonElement>("#follow");
  private readonly previous = find<HTMLButtonElement>("#previous-generation");
  private readonly next = find<HTMLButtonElement>("#next-generation");
  private picked = queryInteger("generation");
  private newest = 0;

  constructor(private readonly onMove: () => void) {
    // Browsers limit how often the address may change, so a drag is written there only when it ends.
    this.slider.addEventListener("input", () => this.move(this.slider.valueAsNumber));
    this.slider.addEventListener("change", () => this.pick(this.slider.valueAsNumber));
    this.previous.addEventListener("click", () => this.pick(this.current - 1));
    this.next.addEventListener("click", () => this.pick(this.current + 1));
    this.follow.addEventListener("click", () => this.pick(this.picked === null ? this.newest : null));
  }

  get current(): number {
    return Math.min(Math.max(this.picked ?? this.newest, 1), this.newest);
  }

  extendTo(newest: number): void {
    this.newest = newest;
    this.draw();
  }

  /** Null follows the newest. */
  pick(generation: number | null): void {
    this.move(generation);
    setQuery({ generation });
  }

  private move(generation: number | null): void {
    this.picked = generation;
    this.draw();
    this.onMove();
  }

  private draw(): void {
    const { current, newest } = this;
    this.slider.max = `${newest}`;
    this.slider.value = `${current}`;
    this.previous.disabled = current <= 1;
    this.next.disabled = current >= newest;
    this.follow.setAttribute("aria-pressed", `${this.picked === null}`);
    find<HTMLAnchorElement>("#fork").search = `?generation=${current}`;
    find("#generation-number").textContent = number(current);
  }
}
