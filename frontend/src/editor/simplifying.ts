/** The ways to a smaller draft. Each replaces the text in one step, which Undo takes back. */

import { connectInsights } from "../insights";
import { send } from "../shared/api";
import { find } from "../shared/dom";
import { counted } from "../shared/format";
import { toast, toastError } from "../shared/toast";
import type { Session } from "./session";

interface Simplification {
  text: string;
  size: number;
  original_size: number;
}

async function runnableText(session: Session): Promise<string> {
  await session.settled();
  const { problem, text } = session.draft;
  if (problem) throw new Error(`Correct the tree first: ${problem.cause}`);
  return text;
}

async function simplify(session: Session): Promise<void> {
  const tree = await runnableText(session);
  const asked = { game: session.page.game, tree };
  const { text, size, original_size } = await send<Simplification>("POST", "/api/insights/simplify/", asked);
  if (session.text !== tree) throw new Error("Not changed, because the text changed meanwhile.");
  if (size === original_size) return toast("Nothing was found that provably changes no move.");
  session.setText(text);
  toast(`From ${original_size} to ${counted(size, "node")}, with the same play. Undo brings them back.`);
}

export function connectSimplifying(session: Session): void {
  const { game, name, copy, vocabulary } = session.page;
  find("#simplify").addEventListener("click", () => simplify(session).catch(toastError));
  const cards = connectInsights({
    vocabulary,
    name: name || copy || "Draft",
    async subject() {
      const chosen = [...new FormData(find<HTMLFormElement>("#trial"))].filter(([, value]) => value);
      return {
        ...(Object.fromEntries(chosen) as Record<string, string>),
        game,
        tree: await runnableText(session),
      };
    },
    take({ text }) {
      session.setText(text);
      find("#workspace").scrollIntoView({ block: "nearest" });
      toast("It is in the editor. Undo brings yours back.");
    },
  });
  session.follow(["typed"], () => {
    for (const card of cards) card.compareWith(session.text);
  });
}
