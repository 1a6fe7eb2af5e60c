/** The players, recordings and examples that can be mimicked, and the menu of them. */

import { acted, dateText, resultText, type Stored } from "../library/recording";
import { html } from "../shared/dom";
import { clockTime } from "../shared/format";

export interface Offered {
  game: string;
  is_duel: boolean;
  takes_maps: boolean;
  /** Whether a tree is learnt from decisions, of which a part can be held out. */
  learns: boolean;
  ticks_per_second: number;
  /** The latest first. */
  recordings: (Stored & { first_copy: number })[];
  examples: { name: string; about: string }[];
  /** That of the first gameplay, if the address names one. */
  side: number | null;
}

export interface Gameplay {
  name: string;
  about: string;
  /** Equal for copies of one game. */
  key: string;
  side: number;
  recording?: Stored;
  /** How the API names it. */
  origin: { recording: number } | { example: string } | { timeline: string; name: string };
}

/** An entry in the menu. A player's games take the place of the list, and any other joins it. */
export interface Choice {
  label: string;
  gameplays: Gameplay[];
  isPlayer?: boolean;
}

const MOST_OF_A_PLAYER = 10;

function facts(offered: Offered, recording: Stored): string[] {
  return [
    dateText(recording),
    ...(offered.takes_maps ? [`map ${recording.map_name}`] : []),
    resultText(recording),
  ];
}

export function fromRecording(
  offered: Offered,
  recording: Offered["recordings"][0],
  side = recording.side,
): Gameplay {
  const { id, name, players, ticks, first_copy } = recording;
  const who = players.slice(0, offered.is_duel ? 2 : 1).map((player) => player.name);
  const about = [
    who.join(" against "),
    ...facts(offered, recording),
    clockTime(ticks / offered.ticks_per_second),
  ];
  return { name, about: about.join(" · "), key: `${first_copy}`, side, recording, origin: { recording: id } };
}

/** Each person, and then each other player who has several games. */
function players(offered: Offered): Choice[] {
  const byName = new Map<string, Gameplay[]>();
  const people = new Set<string>();
  for (const recording of offered.recordings) {
    recording.players.slice(0, offered.is_duel ? 2 : 1).forEach(({ name, kind }, index) => {
      const [games, game] = [byName.get(name) ?? [], fromRecording(offered, recording, index + 1)];
      if (!acted(recording, game.side) || games.some(({ key }) => key === game.key)) return;
      byName.set(name, [...games, game]);
      if (kind === "human") people.add(name);
    });
  }
  return [...byName]
    .filter(([name, games]) => people.has(name) || games.length > 1)
    .sort(([one], [other]) => Number(people.has(other)) - Number(people.has(one)) || one.localeCompare(other))
    .map(([name, games]) => {
      const gameplays = games.slice(0, MOST_OF_A_PLAYER).reverse();
      const count = gameplays.length > 1 ? `the latest ${gameplays.length} games` : "1 game";
      return { label: `${name}: ${count}`, gameplays, isPlayer: true };
    });
}

/** Fills the menu, and returns what its entries after the first stand for. */
export function fillMenu(menu: HTMLSelectElement, offered: Offered): Choice[] {
  const groups: Record<string, Choice[]> = {
    Players: players(offered),
    "Your recordings": offered.recordings.map((each) => ({
      label: [each.name, ...facts(offered, each)].join(" · "),
      gameplays: [fromRecording(offered, each)],
    })),
    Examples: offered.examples.map(({ name, about }) => ({
      label: name,
      gameplays: [{ name, about, key: `example ${name}`, side: 1, origin: { example: name } }],
    })),
  };
  const choices = Object.values(groups).flat();
  menu.replaceChildren(
    html("option", {}, choices.length ? "Choose…" : "None yet for this game"),
    ...Object.entries(groups)
      .filter(([, members]) => members.length)
      .map(([label, members]) =>
        html("optgroup", { label }, ...members.map((each) => html("option", {}, each.label))),
      ),
  );
  return choices;
}
