/** A chart, diagram or table as an SVG or PNG file that stands alone. */

import { find, html, svg } from "../shared/dom";
import { token } from "../shared/theme";
import { label, paint, rounded } from "./paint";
import { pageName } from "./saving";
import { restyled, traced } from "./tracing";

const MARGIN = 16;
const PNG_SCALE = 3;
/** What every browser's canvas can hold. */
const [MOST_PIXELS, LONGEST_SIDE] = [16_000_000, 16_000];
const LETTER_WIDTH = 7;
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

interface Part {
  shapes: SVGElement[];
  width: number;
  height: number;
}

function moved(shapes: SVGElement[], x: number, y: number): SVGElement {
  return svg("g", { transform: `translate(${rounded(x)} ${rounded(y)})` }, ...shapes);
}

function asOnScreen(element: Element): Part {
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    shapes: [moved(traced(element), element.scrollLeft - x, element.scrollTop - y)],
    width: Math.max(width, element.scrollWidth),
    height: Math.max(height, element.scrollHeight),
  };
}

/** The whole tree, however it is panned and zoomed. */
function wholeTree(diagram: Element): Part {
  const layer = find<SVGGElement>(".tree-frame > g", diagram);
  const distant = layer.querySelectorAll(".distant");
  for (const node of distant) node.classList.remove("distant");
  const { x, y, width, height } = layer.getBBox();
  const shapes = [moved([...layer.children].flatMap(restyled), -x, -y)];
  for (const node of distant) node.classList.add("distant");
  return { shapes, width, height: height + MARGIN };
}

function heading(title: string): Part {
  const page = pageName() === title ? "" : pageName();
  const strong = { "font-size": 14, "font-weight": 640, ...paint("fill", token("text")) };
  const shapes = [label(title, 0, 7, strong), label(page, 0, 24)];
  return {
    shapes,
    width: LETTER_WIDTH * Math.max(1.2 * title.length, 0.85 * page.length),
    height: page ? 40 : 24,
  };
}

function partsOf(subject: Element): Part[] {
  if (subject.matches(".tree-diagram"))
    return [wholeTree(subject), asOnScreen(find(".tree-legend", subject))];
  const parts = [asOnScreen(subject)];
  for (const caption of subject.querySelectorAll<HTMLElement>(":scope > .chart-caption")) {
    caption.hidden = false;
    parts.push(asOnScreen(caption));
    caption.hidden = true;
  }
  return parts;
}

/** The pages' typeface, so that labels still fit their boxes. */
async function fontFace(): Promise<string> {
  const file = await (await fetch(find<HTMLLinkElement>("link[as=font]").href)).arrayBuffer();
  const data = btoa(Array.from(new Uint8Array(file), (byte) => String.fromCharCode(byte)).join(""));
  return `@font-face{font-family:Inter;font-weight:100 900;src:url(data:font/woff2;base64,${data})}`;
}

async function picture(
  subject: Element,
  title: string,
): Promise<{ file: Blob; width: number; height: number }> {
  const parts = [heading(title), ...partsOf(subject)];
  let bottom = MARGIN;
  const placed = parts.map((part) => {
    bottom += part.height;
    return moved(part.shapes, MARGIN, bottom - part.height);
  });
  const width = Math.ceil(Math.max(...parts.map((part) => part.width)) + 2 * MARGIN);
  const height = Math.ceil(bottom + MARGIN);
  const root = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "Inter, Arial, sans-serif" },
    svg("title", {}, title),
    svg("style", {}, await fontFace()),
    svg("rect", { width, height, ...paint("fill", token("surface")) }),
    ...placed,
  );
  const text = new XMLSerializer().serializeToString(root).replace(NOT_IN_XML, "");
  return { file: new Blob([text], { type: "image/svg+xml" }), width, height };
}

export async function svgFile(subject: Element, title: string): Promise<Blob> {
  return (await picture(subject, title)).file;
}

export async function pngFile(subject: Element, title: string): Promise<Blob> {
  const { file, width, height } = await picture(subject, title);
  const image = html("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(
    PNG_SCALE,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
