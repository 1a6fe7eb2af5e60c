/** The figures of evolution/studies/report.py. */

interface Block<Kind> {
  kind: Kind;
  title: string;
  note: string;
}

export interface Entry {
  text: string;
  values: Record<string, number>;
  aside: string;
  tone: string;
}

export interface Table extends Block<"table"> {
  head: string[];
  rows: Entry[][];
}

export interface Curves extends Block<"curves"> {
  curves: { label: string; mean: number[]; margin: number[] | null }[];
}

export interface Box {
  label: string;
  series: string;
  values: number[];
  quartiles: [number, number, number];
  whiskers: [number, number];
  published: number | null;
}

export interface Boxes extends Block<"boxes"> {
  boxes: Box[];
}

export interface Scatter extends Block<"scatter"> {
  x: string;
  y: string;
  points: { label: string; series: string; x: number; y: number }[];
}

export interface Heat extends Block<"heat"> {
  x: string;
  y: string;
  xs: number[];
  ys: number[];
  values: number[][];
  marked: [number, number];
}

export type Figure = Table | Curves | Boxes | Scatter | Heat;
