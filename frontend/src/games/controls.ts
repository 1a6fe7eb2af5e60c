/** What a game gives the play page, from `games/<name>/controls.ts`, so that a person can play it. */

import type { Args, Send, State } from "../play/messages";
import type { Moment, Renderer } from "./renderer";

export type Keys = Record<string, () => void>;

/** What the page gives a game's controls. */
export interface PlayPage<Drawer = Renderer> {
  readonly canvas: HTMLCanvasElement;
  /** For the game's own buttons. */
  readonly panel: HTMLElement;
  readonly renderer: Drawer;
  /** The side that the person is commanding. */
  readonly player: number;
  /** Their own side. */
  readonly side: number;
  readonly moment: Moment<unknown>;
  send: Send;
  post(name: string, args: Args): void;
  /** Draw the picture and the controls again. */
  refresh(): void;
}

export interface Controls {
  /** By `KeyboardEvent.key`, with letters in lower case. */
  readonly keys: Keys;
  /** Bring the panel up to date. Returns what the player might do next. */
  show(state: State): string;
}

interface ControlsModule {
  createControls(page: PlayPage): Controls;
}

const modules = import.meta.glob<ControlsModule>("./*/controls.ts");

/** A game that another package adds declares its keys. */
export async function loadControls(game: string): Promise<ControlsModule> {
  return modules[`./${game}/controls.ts`]?.() ?? import("./shapes/controls");
}
