import { compact, number } from "../shared/format";
import type { Api } from "../shared/schema";

export type Personalities = Api<"Personalities">;

/** The map moves on while a run lasts, so a bot is known by its generation too. */
export type Bot = Api<"RosterBot"> & { generation: number };

export function botsOf({ bots, generation }: Pick<Personalities, "bots" | "generation">): Bot[] {
  return bots.map((bot) => ({ ...bot, generation }));
}

export function isSame(one: Bot, other: Bot): boolean {
  return one.key === other.key;
}

export function valueText(value: number, isShare: boolean, isShort = false): string {
  return isShare ? `${Math.round(100 * value)}%` : (isShort ? compact : number)(value);
}
