import { FORMATS, showGain, showStat } from "../mimic/figures";
import { TuningPage } from "../mimic/tuning-page";
import type { Bot, TuningPageData } from "../mimic/types";
import type { Run } from "../run/types";
import { pageData } from "../shared/dom";

const page = pageData<TuningPageData>("run-page");
const MEASURES: Record<string, string> = {
  wins: "Games won, with a draw as half,",
  formula: "Mean fitness, with any penalties,",
};
const measure = MEASURES[page.goal] ?? "Mean score";

function showResult({ held_out: gain }: Bot, _settled: boolean, run: Run): void {
  if (gain) {
    const games = run.held_out?.games_text ?? "the test’s games";
    showStat("before", FORMATS[page.goal](gain.untuned), `${measure} in ${games}`);
    showGain("after", page.goal, gain, "On the same games");
  } else {
    showStat("before", "–", "Measured at the end, on new seeds");
    showStat("after", "–", "For a finished run’s last generation");
  }
}

new TuningPage(page, showResult).start();
