/** The scene and frames that `simulation.rts` sends, and their rows of numbers as named values. */

export interface HexMap {
  name: string;
  /** A mark for each cell: `.` open, `~` water or `^` mountain. */
  rows: string[];
  /** The cell of each player's first castle. */
  starts: number[];
}

export type UnitType = "peasant" | "knight" | "archer";
export type BuildingType = "castle" | "farm" | "barracks" | "tower";
export type UnitState = "idle" | "moving" | "charging" | "fighting" | "besieging";
export type BuildingState = "idle" | "constructing" | "upgrading" | "repairing" | "settling";
export type Player = 1 | 2;

export interface Scene {
  /** A cell's number is row * stride + column. */
  stride: number;
  rounds_per_second: number;
  maps: HexMap[];
  unit_types: UnitType[];
  building_types: BuildingType[];
  unit_states: UnitState[];
  building_states: BuildingState[];
  unit_fields: string[];
  building_fields: string[];
  rules: Record<string, number>;
}

export interface PlayerFrame {
  gold: number;
  resources: number;
  units: number[][];
  buildings: number[][];
}

export interface Frame {
  map: number;
  round: number;
  winner: number | null;
  /** For each cell, the digit of the player who may build there, or 0. */
  territory: string;
  players: PlayerFrame[];
}

interface Entity {
  player: Player;
  id: number;
  cell: number;
  health: number;
  /** The cell that it steps into or strikes at. */
  target: number;
}

export interface Unit extends Entity {
  type: UnitType;
  state: UnitState;
  quantity: number;
  /** Of the step into `target`, in percent. */
  progress: number;
  destination: number;
}

export interface Building extends Entity {
  type: BuildingType;
  state: BuildingState;
  level: number;
  full_health: number;
  rounds_left: number;
  under_attack: number;
  /** The trained soldiers that a barracks holds. */
  peasants: number;
  knights: number;
  archers: number;
}

export const NOWHERE = -1;
export const PLAYERS: Player[] = [1, 2];
export const SIDE_NAMES = { 1: "Red", 2: "Green" };

function named<E>(frame: Frame, list: "units" | "buildings", fields: string[], words: string[][]): E[] {
  const [types, states] = words;
  return PLAYERS.flatMap((player) =>
    (frame.players[player - 1]?.[list] ?? []).map((row) => {
      const values = Object.fromEntries(fields.map((field, index) => [field, row[index]]));
      return { ...values, player, type: types?.[values.type ?? 0], state: states?.[values.state ?? 0] } as E;
    }),
  );
}

export function unitsOf(scene: Scene, frame: Frame): Unit[] {
  return named(frame, "units", scene.unit_fields, [scene.unit_types, scene.unit_states]);
}

export function buildingsOf(scene: Scene, frame: Frame): Building[] {
  return named(frame, "buildings", scene.building_fields, [scene.building_types, scene.building_states]);
}
