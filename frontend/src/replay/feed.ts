import { html } from "../shared/dom";
import { LiveSocket } from "../shared/socket";
import { FrameStore } from "./frames";
import type { FindRequest, Message, Opening, Story } from "./messages";

/** Gives the tick that was found, or null if there is none. */
export type Search = (request: FindRequest) => Promise<number | null>;

export interface FeedListener {
  /** Called once, however often the socket reconnects. */
  onOpening(opening: Opening, frames: FrameStore, search: Search): void;
  onFrames(): void;
  /** Called once, after the first frames. */
  onStory?(story: Story): void;
  /** What is being waited for, or nothing when the wait is over. */
  onWait(text?: string): void;
  onFailure(text: string): void;
}

/** Says in a screen's status what its feed waits for, or why it failed. */
export function statusListener(status: HTMLElement): Pick<FeedListener, "onWait" | "onFailure"> {
  return {
    onWait: (text) =>
      status.replaceChildren(
        text ? html("p", { class: "notice" }, html("span", { class: "spinner" }), text) : "",
      ),
    onFailure: (text) => status.replaceChildren(html("p", { class: "notice error" }, text)),
  };
}

/** Keeps a frame store supplied from a replay's socket, until the returned function is called. */
export function openFeed(path: string, listener: FeedListener): () => void {
  let frames: FrameStore | undefined;
  let story: "wanted" | "asked" | "told" = "wanted";
  let searching: { resolve: (tick: number | null) => void; reject: (error: Error) => void } | undefined;
  const socket = new LiveSocket<Message>({
    path: () => path,
    onConnection: (connected) => {
      if (story === "asked") story = "wanted";
      searching?.reject(new Error("The connection was lost during the search. Try again."));
      if (!connected) listener.onWait("The connection was lost. Reconnecting…");
    },
    onMessage: (message) => {
      if (message.type === "replay") open(message);
      else if (message.type === "chunk") {
        frames?.add(message);
        listener.onFrames();
        askForStory();
      } else if (message.type === "story") {
        story = "told";
        listener.onStory?.(message);
      } else if (message.type === "found") searching?.resolve(message.tick);
      else if (message.type === "waiting") listener.onWait(message.message);
      else {
        socket.close();
        listener.onFailure(message.message);
      }
    },
  });

  const search: Search = (request) =>
    new Promise((resolve, reject) => {
      searching = { resolve, reject };
      socket.send({ type: "find", ...request });
    });

  function askForStory(): void {
    if (story !== "wanted" || !listener.onStory) return;
    story = "asked";
    socket.send({ type: "story" });
  }

  function open(opening: Opening): void {
    listener.onWait();
    if (frames) {
      frames.resume();
      return;
    }
    const request = (chunk: number) => socket.send({ type: "chunk", chunk });
    frames = new FrameStore(opening.result.ticks, opening.chunk_ticks, request);
    listener.onOpening(opening, frames, search);
  }

  return () => socket.close();
}
