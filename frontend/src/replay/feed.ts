import { LiveSocket } from "../shared/socket";
import { FrameStore } from "./frames";
import type { Message, Opening } from "./messages";

export interface FeedListener {
  /** Called once, however often the socket reconnects. */
  onOpening(opening: Opening, frames: FrameStore): void;
  onFrames(): void;
  /** What is being waited for, or nothing when the wait is over. */
  onWait(text?: string): void;
  onFailure(text: string): void;
}

/** Keeps a frame store supplied from a replay's socket. */
export function openFeed(path: string, listener: FeedListener): void {
  let frames: FrameStore | undefined;
  const socket = new LiveSocket<Message>({
    path: () => path,
    onConnection: (connected) => connected || listener.onWait("The connection was lost. Reconnecting…"),
    onMessage: (message) => {
      if (message.type === "replay") open(message);
      else if (message.type === "chunk") {
        frames?.add(message);
        listener.onFrames();
      } else if (message.type === "waiting") listener.onWait(message.message);
      else {
        socket.close();
        listener.onFailure(message.message);
      }
    },
  });

  function open(opening: Opening): void {
    listener.onWait();
    if (frames) {
      frames.resume();
      return;
    }
    const request = (chunk: number) => socket.send({ type: "chunk", chunk });
    frames = new FrameStore(opening.result.ticks, opening.chunk_ticks, request);
    listener.onOpening(opening, frames);
  }
}
