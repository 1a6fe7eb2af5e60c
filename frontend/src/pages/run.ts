import { ladderPanel } from "../opponents/ladder";
import { leaguePanel } from "../opponents/league";
import { weaknessPanel } from "../opponents/weakness";
import { connectActions, showActions } from "../run/actions";
import { Explorer } from "../run/explorer";
import { connectKeeping } from "../run/keeping";
import "../run/list.css";
import { followRun } from "../run/live";
import { showOverview } from "../run/overview";
import "../run/run.css";
import { showStopping } from "../run/stopping";
import { type GenerationSummary, isActive, type Run, type RunPageData } from "../run/types";
import { find, pageData } from "../shared/dom";

const page = pageData<RunPageData>("run-page");
const runUrl = `/api/runs/${page.run.id}/`;
const explorer = new Explorer(page, runUrl);
const PANELS = { self_play: leaguePanel, target: ladderPanel, weakness: weaknessPanel };
const showPanel = PANELS[page.objective as keyof typeof PANELS]?.(page);

function show(run: Run, history: GenerationSummary[]): void {
  const hasHistory = run.generations_done > 0;
  find("#history").hidden = !hasHistory;
  find("#watch-best").hidden = !hasHistory;
  find("#no-generations").hidden = hasHistory || !isActive(run);
  showOverview(run, history.at(-1), page);
  showActions(run);
  showStopping(run);
  showPanel?.(run);
  explorer.update(run, history);
}

connectActions(runUrl);
connectKeeping(page.run);
followRun(page.run, show);
