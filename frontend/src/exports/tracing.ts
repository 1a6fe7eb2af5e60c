/** Part of a page as vector shapes: its boxes, text, SVG and canvases, where they stand on the screen. */

import { svg } from "../shared/dom";
import { type Attributes, font, isVisible, paint, rounded } from "./paint";

const LEFT_OUT = [
  ".get-file, .get-row, .visually-hidden, .icon, input, select, td .button",
  ".chart-rule, .chart-readout, .chart-cursor",
].join();
const COPIED = ["stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "vector-effect"];
const COPIED_FOR_TEXT = ["text-anchor", "dominant-baseline", "paint-order"];
/** How far down its line box a word's baseline lies. */
const BASELINE = 0.8;

function area({ x, y, width, height }: DOMRect): Attributes {
  return { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) };
}

/** A copy of some SVG that needs no style sheet. */
export function restyled(element: Element): SVGElement[] {
  const style = getComputedStyle(element);
  if (!(element instanceof SVGElement) || style.display === "none" || style.visibility === "hidden")
    return [];
  const copy = element.cloneNode() as SVGElement;
  for (const name of copy.getAttributeNames())
    if (/^(class|style|fill|stroke|role|tabindex|aria-|data-)/.test(name)) copy.removeAttribute(name);
  const isText = element instanceof SVGTextContentElement;
  const copied =
    isText || element instanceof SVGGeometryElement ? [...COPIED, ...(isText ? COPIED_FOR_TEXT : [])] : [];
  const attributes: Attributes = {
    ...Object.fromEntries(copied.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")])),
    ...(copied.length && paint("fill", style.fill, Number(style.fillOpacity))),
    ...(copied.length && paint("stroke", style.stroke, Number(style.strokeOpacity))),
    ...(isText && font(style)),
    opacity: style.opacity === "1" ? undefined : style.opacity,
  };
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) copy.setAttribute(name, `${value}`);
  for (const child of element.childNodes)
    copy.append(...(child instanceof Element ? restyled(child) : [child.textContent ?? ""]));
  return [copy];
}

function nestedSvg(element: SVGSVGElement, box: DOMRect): SVGElement[] {
  const viewBox = element.getAttribute("viewBox") ?? undefined;
  const preserveAspectRatio = element.getAttribute("preserveAspectRatio") ?? undefined;
  const { overflow } = getComputedStyle(element);
  const shapes = [...element.children].flatMap(restyled);
  return [svg("svg", { ...area(box), viewBox, preserveAspectRatio, overflow }, ...shapes)];
}

function boxShapes(style: CSSStyleDeclaration, box: DOMRect): SVGElement[] {
  const { left, top, right, bottom } = box;
  const edges = {
    top: [left, top, right, top],
    bottom: [left, bottom, right, bottom],
    left: [left, top, left, bottom],
    right: [right, top, right, bottom],
  };
  const borders = Object.entries(edges).flatMap(([side, ends]) => {
    const border = (part: string) => style.getPropertyValue(`border-${side}-${part}`);
    const width = Number.parseFloat(border("width"));
    if (!width || !isVisible(border("color"))) return [];
    const dashes = border("style") === "solid" ? undefined : "4 3";
    const pen = { ...paint("stroke", border("color")), "stroke-width": width, "stroke-dasharray": dashes };
    return [svg("path", { d: `M${ends.map(rounded).join(" ")}`, ...pen })];
  });
  const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius), box.height / 2) || undefined;
  const ground = svg("rect", { ...area(box), rx, ...paint("fill", style.backgroundColor) });
  return [...(isVisible(style.backgroundColor) ? [ground] : []), ...borders];
}

/** The swatch that a style sheet puts before a legend's label. It cannot be measured. */
function swatch(element: Element, box: DOMRect): SVGElement[] {
  const style = getComputedStyle(element, "::before");
  if (style.content !== '""' || style.position === "absolute") return [];
  const [width, height] = [Number.parseFloat(style.width), Number.parseFloat(style.height)];
  const left = box.x + Number.parseFloat(getComputedStyle(element).paddingLeft);
  return width ? boxShapes(style, new DOMRect(left, box.y + (box.height - height) / 2, width, height)) : [];
}

/** Where each word starts and ends, or each letter of a word that is broken over lines. */
function pieces(text: Text): [number, number][] {
  const range = new Range();
  return [...text.data.matchAll(/\S+/g)].flatMap(({ index: start, 0: word }) => {
    range.setStart(text, start);
    range.setEnd(text, start + word.length);
    const parts = word.matchAll(range.getClientRects().length > 1 ? /\S/gu : /\S+/g);
    return Array.from(parts, ({ index, 0: part }): [number, number] => [
      start + index,
      start + index + part.length,
    ]);
  });
}

/** The text as the browser broke it into lines. */
function lines(text: Text, isUpright: boolean): [string, DOMRect][] {
  const [word, line] = [new Range(), new Range()];
  const found: [string, DOMRect][] = [];
  for (const [start, end] of pieces(text)) {
    word.setStart(text, start);
    word.setEnd(text, end);
    const sameLine =
      found.length && (!isUpright || word.getBoundingClientRect().top === found.at(-1)?.[1].top);
    if (sameLine) found.pop();
    else line.setStart(text, start);
    line.setEnd(text, end);
    found.push([`${line}`, line.getBoundingClientRect()]);
  }
  return found;
}

function textShapes(text: Text, style: CSSStyleDeclaration): SVGElement[] {
  const isUpright = style.writingMode === "horizontal-tb";
  return lines(text, isUpright).map(([words, box]) => {
    const place = isUpright
      ? { x: rounded(box.x), y: rounded(box.y + BASELINE * box.height) }
      : {
          transform: `translate(${rounded(box.x + BASELINE * box.width)} ${rounded(box.bottom)}) rotate(-90)`,
        };
    return svg("text", { ...place, ...font(style), ...paint("fill", style.color) }, words);
  });
}

/** In the viewport's coordinates. */
export function traced(element: Element): SVGElement[] {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (element.matches(LEFT_OUT) || style.display === "none" || style.visibility === "hidden") return [];
  if (element instanceof SVGSVGElement) return nestedSvg(element, box);
  if (element instanceof HTMLCanvasElement)
    return [svg("image", { ...area(box), href: element.toDataURL() })];
  const inside = [...element.childNodes].flatMap((child) =>
    child instanceof Text ? textShapes(child, style) : child instanceof Element ? traced(child) : [],
  );
  const shapes = [...boxShapes(style, box), ...swatch(element, box), ...inside];
  return style.opacity === "1" ? shapes : [svg("g", { opacity: style.opacity }, ...shapes)];
}
