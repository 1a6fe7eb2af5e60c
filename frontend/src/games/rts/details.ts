/** What is on a cell, in words. */

import { counted, number } from "../../shared/format";
import type { Detail } from "../renderer";
import type { Grid } from "./grid";
import { type Building, NOWHERE, type Player, SIDE_NAMES, type Unit } from "./types";

const TERRAINS: Record<string, string> = { ".": "Open ground", "~": "Water", "^": "Mountain" };

function place(grid: Grid, cell: number): string {
  return `(${grid.position(cell).join(", ")})`;
}

export function describeCell(grid: Grid, cell: number, territory: string): Detail {
  const owner: string | undefined = SIDE_NAMES[Number(territory[cell]) as Player];
  const isOpen = grid.terrain(cell) === ".";
  return {
    title: `${TERRAINS[grid.terrain(cell)]} ${place(grid, cell)}`,
    lines: isOpen ? (owner ? [`${owner}’s territory`] : []) : ["Impassable"],
  };
}

export function describeUnit(grid: Grid, unit: Unit): Detail {
  const way = unit.destination === NOWHERE ? "" : `, bound for ${place(grid, unit.destination)}`;
  return {
    title: `${SIDE_NAMES[unit.player]} unit ${unit.id}: ${counted(unit.quantity, unit.type)}`,
    lines: [`Health ${number(unit.health)}, ${unit.state}${way}`],
  };
}

export function describeBuilding(building: Building, roundsPerSecond: number): Detail {
  const { player, type, id, level, health, full_health, state, rounds_left } = building;
  const trained = Object.entries({
    peasant: building.peasants,
    knight: building.knights,
    archer: building.archers,
  })
    .filter(([, count]) => count)
    .map(([soldier, count]) => counted(count, soldier));
  const lines = [
    `Health ${number(health)} of ${number(full_health)}${building.under_attack ? ", under attack" : ""}`,
    state !== "idle" && `Busy ${state} for ${Math.max(Math.ceil(rounds_left / roundsPerSecond), 1)} s more`,
    trained.length > 0 && `Ready to spawn: ${trained.join(", ")}`,
  ];
  return {
    title: `${SIDE_NAMES[player]} ${type} ${id}, level ${level}`,
    lines: lines.filter((line) => line !== false),
  };
}
