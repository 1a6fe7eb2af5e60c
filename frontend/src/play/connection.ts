/** The page's socket, and what the page says while it has none. */

import { loadControls } from "../games/controls";
import { loadGame } from "../games/renderer";
import { find, html } from "../shared/dom";
import { LiveSocket } from "../shared/socket";
import { toast } from "../shared/toast";
import { LiveGame } from "./live-game";
import type { Command, Message, Opening } from "./messages";
import { button, capitalised } from "./widgets";

export async function startPlaying(root: HTMLElement): Promise<void> {
  const name = root.dataset.game ?? "";
  const [game, { createControls }] = await Promise.all([loadGame(name), loadControls(name)]);
  let opening: Opening;
  let live: LiveGame | undefined;
  /** A new connection knows nothing of what is selected. */
  let focus: Command | undefined;
  let isOpen = false;
  let destination = "";

  const send = (command: Command) => {
    if (command.type === "focus") focus = command;
    socket.send(command);
  };
  const setOpen = (open: boolean, ...notice: (Node | string)[]) => {
    isOpen = open;
    for (const fieldset of root.querySelectorAll("fieldset")) fieldset.disabled = !open;
    find(".replay-status", root).replaceChildren(open ? "" : html("p", { class: "notice" }, ...notice));
    live?.transport.forgetSeek();
  };
  const onMessage = (message: Message) => {
    switch (message.type) {
      case "opening":
        opening = message;
        setOpen(true);
        return focus && send(focus);
      case "state":
        live ??= new LiveGame(
          root,
          opening,
          message,
          game.createRenderer(opening.scene),
          createControls,
          send,
        );
        return live.show(message);
      case "listing":
        return live?.showListing(message);
      case "saved":
        return location.assign(destination);
      case "error":
        live?.transport.forgetSeek();
        return toast(capitalised(message.message), "error");
      case "closed":
        socket.close();
        setOpen(
          false,
          message.message,
          button("button", () => location.reload(), "Continue here"),
        );
    }
  };
  const socket: LiveSocket<Message> = new LiveSocket({
    path: () => root.dataset.socket ?? "",
    onMessage,
    onConnection: (connected) => {
      if (connected) return;
      setOpen(
        false,
        html("span", { class: "spinner" }),
        "The game is paused until the studio answers again.",
      );
    },
  });

  document.addEventListener("visibilitychange", () => document.hidden && send({ type: "pause" }));
  // These pages read the recording, so it must hold the last moment first.
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-after-saving]")) {
    link.addEventListener("click", (event) => {
      if (!isOpen || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      destination = link.href;
      send({ type: "save" });
    });
  }
}
