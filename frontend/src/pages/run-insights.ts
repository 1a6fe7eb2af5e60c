import { connectInsights } from "../insights";
import { offerToKeep } from "../run/keeping";
import type { RunPageData } from "../run/types";
import { pageData } from "../shared/dom";
import { counted } from "../shared/format";

const { run, vocabulary } = pageData<RunPageData>("run-page");

connectInsights({
  vocabulary,
  name: `Run ${run.id}`,
  subject: async () => ({ run: run.id }),
  take: ({ text, size }) => offerToKeep(run, text, counted(size, "node")),
});
