/** Showing how far a worker has come with a request. */

import { get } from "./api";
import { find, html } from "./dom";

const POLL_MS = 700;

interface Progress {
  task: string;
  has_started: boolean;
  done: number | null;
}

/** `task` names the worker's task. A quick answer shows nothing. */
export async function withProgress<T>(task: string, title: string, answer: Promise<T>): Promise<T> {
  const [words, bar] = [html("span"), html("progress", { "aria-label": title })];
  const notice = html("div", { class: "notice toast with-progress" }, words, bar);
  let isOver = false;

  async function look(): Promise<void> {
    const all = isOver ? [] : await get<Progress[]>("/api/status/requests/").catch(() => []);
    if (isOver) return;
    const ours = all.filter((each) => each.task === task).at(-1);
    if (ours) {
      const text = ours.has_started ? title : `${title}: waiting for a worker`;
      if (words.textContent !== text) words.textContent = text;
      if (ours.done !== null) bar.setAttribute("value", `${ours.done}`);
      if (!notice.isConnected) find("#toasts").replaceChildren(notice);
    }
    setTimeout(look, POLL_MS);
  }

  setTimeout(look, POLL_MS);
  try {
    return await answer;
  } finally {
    isOver = true;
    notice.remove();
  }
}
