import { Comparing } from "../mimic/comparing";
import { FORMATS, showGain, showStat } from "../mimic/figures";
import { TuningPage } from "../mimic/tuning-page";
import type { Bot, Gain, TuningPageData } from "../mimic/types";
import { pageData } from "../shared/dom";
import { counted } from "../shared/format";

const page = pageData<TuningPageData>("run-page");
const comparing = new Comparing(page);

function remark({ tuned, untuned }: Gain, usual: string): string {
  const note = tuned < 0 ? "Below 0, since the bot’s game and the source differ so much in length." : usual;
  return `Untuned: ${FORMATS.similarity(untuned)}. ${note}`;
}

function showSimilarity({ training, held_out: heldOut, sources }: Bot): void {
  const unseen = counted(sources.filter((each) => each.held_out).length, "gameplay");
  if (training)
    showGain(
      "similarity",
      page.goal,
      training,
      remark(training, "After the length penalty; 1 is identical."),
    );
  if (heldOut)
    showGain("held-out", page.goal, heldOut, remark(heldOut, `On ${unseen} that the search never saw.`));
  else showStat("held-out", "–", "No gameplay was held out to test the bot on.");
}

new TuningPage(page, (bot, settled) => {
  showSimilarity(bot);
  return comparing.show(bot, settled);
}).start();
