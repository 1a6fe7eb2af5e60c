/** The whole game at a glance: its actions and its timelines, tied to the clock. */

import { FeatureCharts } from "../charts/feature-charts";
import { chartKey } from "../charts/line-chart";
import type { Renderer } from "../games/renderer";
import { find } from "../shared/dom";
import { ActionList } from "./action-list";
import type { Clock } from "./clock";
import type { Opening, Story } from "./messages";
import "./story.css";

const PLAIN_COLOURS = ["series-2", "series-3"];

/** Makes room at once, so that the page holds still. Returns what fills it when the story comes. */
export function prepareStory(root: HTMLElement, clock: Clock, opening: Opening, renderer: Renderer) {
  const colours = renderer.playerColours ?? PLAIN_COLOURS;
  const actions = find(".replay-actions", root);
  actions.hidden = !opening.is_duel;
  return (story: Story): void => {
    if (opening.is_duel) new ActionList(actions, clock, story.actions, colours);
    if (story.timelines[0]?.[0]?.length) {
      chartTimelines(find(".replay-timelines"), clock, story, opening, colours);
    }
  };
}

function chartTimelines(
  card: HTMLElement,
  clock: Clock,
  story: Story,
  { game, players }: Opening,
  colours: readonly string[],
): void {
  const { timelines } = story;
  const lines = timelines.map((_, index) => ({
    label: `Player ${index + 1}`,
    colour: colours[index] ?? "",
    dashed: index > 0,
  }));
  const keys = lines.map((line, index) => chartKey({ ...line, label: `${line.label}: ${players[index]}` }));
  find(".card-head .row", card).replaceChildren(...keys);
  card.hidden = false;

  const sampling = { ...story, game, ticks_per_second: clock.ticksPerSecond };
  const charts = new FeatureCharts(find(".card-body", card), sampling, lines, (tick) => clock.seek(tick));
  void charts.show(timelines, clock.ticks);
  const mark = () => charts.mark(clock.tick);
  mark();
  clock.onChange(mark);
}
