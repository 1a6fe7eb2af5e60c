/** A next step for someone who has not read the manual. */

import type { Building, Unit } from "./types";

export function adviceFor(buildings: Building[], units: Unit[], canSpawn: boolean): string {
  const count = (type: string) => buildings.filter((each) => each.type === type).length;
  const attacked = buildings.find((each) => each.under_attack);
  if (attacked) return `Your ${attacked.type} is under attack. Spawn soldiers and send them there.`;
  if (!count("farm")) return "Start with a farm, which earns gold: choose Farm, then a cell in your land.";
  if (!count("barracks")) {
    return "Next, a barracks to train soldiers. A castle settles one building at a time, while the game runs.";
  }
  if (units.length) {
    return "Click one of your units, then a cell, to send it there. It attacks what it meets. More farms pay for more soldiers.";
  }
  if (canSpawn) return "Soldiers are ready. Spawn some to defend your land or to attack.";
  return "Your barracks trains soldiers once it stands. Meanwhile add farms, or click a building to upgrade it.";
}
