/** Colours and fonts as plain SVG attributes, which any editor reads. */

import { html, svg } from "../shared/dom";
import { token } from "../shared/theme";

export type Attributes = Record<string, string | number | undefined>;

const pixel = html("canvas", { width: 1, height: 1 }).getContext("2d", {
  willReadFrequently: true,
}) as CanvasRenderingContext2D;
const known = new Map<string, [string, number]>();

function hex(channels: Iterable<number>): string {
  return `#${[...channels].map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

/** A browser keeps mixed colours in notations that editors do not know, so they are painted and read back. */
function resolved(colour: string): [string, number] {
  let found = known.get(colour);
  if (!found) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const { data } = pixel.getImageData(0, 0, 1, 1);
    found = [hex(data.slice(0, 3)), rounded((data[3] ?? 0) / 255)];
    known.set(colour, found);
  }
  return found;
}

export function isVisible(colour: string): boolean {
  return CSS.supports("color", colour) && resolved(colour)[1] > 0;
}

export function paint(what: "fill" | "stroke", colour: unknown, opacity = 1): Attributes {
  if (typeof colour !== "string" || !isVisible(colour)) return { [what]: "none" };
  const [plain, alpha] = resolved(colour);
  return { [what]: plain, [`${what}-opacity`]: alpha * opacity };
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export function font({ fontFamily, fontSize, fontWeight, fontStyle }: CSSStyleDeclaration): Attributes {
  const isMonospace = fontFamily.includes("monospace");
  return {
    "font-family": isMonospace ? "Menlo, Consolas, monospace" : undefined,
    "font-size": fontSize,
    "font-weight": fontWeight,
    "font-style": fontStyle === "normal" ? undefined : fontStyle,
  };
}

/** Small text, centred on `y`. */
export function label(text: string, x: number, y: number, more: Attributes = {}): SVGElement {
  const size = Number(more["font-size"] ?? 11);
  const place = { x: rounded(x), y: rounded(y + 0.36 * size) };
  return svg("text", { ...place, "font-size": size, ...paint("fill", token("muted")), ...more }, text);
}
