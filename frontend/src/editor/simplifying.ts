/** The ways to a smaller draft. Each replaces the text in one step, which Undo takes back. */

import { connectInsights } from "../insights";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import { counted } from "../shared/format";
import type { Api } from "../shared/schema";
import { toast, toastError } from "../shared/toast";
import { conditions } from "./conditions";
import type { Session } from "./session";

async function runnableText(session: Session): Promise<string> {
  await session.settled();
  const { problem, text } = session.draft;
  if (problem) throw new Error(`Correct the tree first: ${problem.cause}`);
  return text;
}

async function simplify(session: Session): Promise<void> {
  const tree = await runnableText(session);
  const asked = { game: session.page.game, settings: conditions(session).settings, tree };
  const { text, size, original_size } = await send<Api<"Simplification">>(
    "POST",
    "/api/insights/simplify/",
    asked,
  );
  if (session.text !== tree) throw new Error("Not changed, because the text changed meanwhile.");
  if (size === original_size) return toast("Nothing was found that provably changes no move.");
  session.setText(text);
  toast(`From ${original_size} to ${counted(size, "node")}, with the same play. Undo brings them back.`);
}

export function connectSimplifying(session: Session): void {
  const { name, copy, vocabulary } = session.page;
  find("#simplify").addEventListener("click", () => simplify(session).catch(toastError));
  const cards = connectInsights({
    vocabulary,
    name: name || copy || "Draft",
    ready: () => runnableText(session),
    subject: () => ({ ...conditions(session), tree: session.text }),
    staleness: ({ tree }) =>
      tree === session.text
        ? "The opponent, maps or settings have changed since"
        : "The tree has changed since",
    take({ text }) {
      session.setText(text);
      find("#workspace").scrollIntoView({ block: "nearest" });
      toast("It is in the editor. Undo brings yours back.");
    },
  });
  const markStale = () => {
    for (const card of cards) card.markIfStale();
  };
  session.follow(["typed"], markStale);
  find("#trial").addEventListener("change", markStale);
}
