import { connectInsights } from "../insights";
import { offerToKeep } from "../run/keeping";
import type { RunPageData } from "../run/types";
import { find, pageData } from "../shared/dom";
import { counted, number } from "../shared/format";

const { run, vocabulary } = pageData<RunPageData>("run-page");
const best = find("#best");

const cards = connectInsights({
  vocabulary,
  name: `Run ${run.id}`,
  subject: () => ({ run: run.id, generation: Number(best.dataset.generation) || null }),
  staleness: ({ generation }) => `Measured for generation ${number(Number(generation))}`,
  take: ({ text, size }) => offerToKeep(run, text, counted(size, "node")),
});
best.addEventListener("shown", () => {
  for (const card of cards) card.markIfStale();
});
