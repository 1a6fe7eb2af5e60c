/** A replay that carries its own frames, for a notebook or a file. It has the replay page's parts. */

import icons from "../../templates/parts/icons.html?raw";
import debuggerPart from "../../templates/recordings/debugger.html?raw";
import playbackPart from "../../templates/recordings/playback.html?raw";
import screenPart from "../../templates/recordings/screen.html?raw";
import "../styles/index.css";
import "../replay/replay.css";
import "../replay/debugger.css";
import "./player.css";
import { loadGame } from "../games/renderer";
import { assemble } from "../replay/assembly";
import { FrameStore } from "../replay/frames";
import type { Chunk, Opening } from "../replay/messages";
import { find, icon } from "../shared/dom";

const PAGE = `${icons}<main class="replay inline">${screenPart}
  <fieldset class="card replay-transport" aria-label="Playback" disabled>
    <div class="replay-seek"><input type="range" min="0" value="0" aria-label="Tick" autocomplete="off"></div>
    <div class="row">${playbackPart}<ul class="replay-key" aria-label="Marks on the seek bar"></ul></div>
  </fieldset>
  <div class="replay-trees">${debuggerPart}</div>
</main>`;

async function unpacked(base64: string): Promise<{ opening: Opening; chunks: Chunk[] }> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function start(): Promise<void> {
  const { opening, chunks } = await unpacked(document.body.dataset.replay ?? "");
  const page = PAGE.replace(
    /\{% include "parts\/icon.html" with name="([\w-]+)" %\}/g,
    (_, name) => icon(name).outerHTML,
  );
  document.body.insertAdjacentHTML("afterbegin", page);
  find(".replay-status").replaceChildren();
  const frames = new FrameStore(opening.result.ticks, opening.chunk_ticks, (chunk) =>
    frames.add(chunks[chunk] as Chunk),
  );
  assemble(find(".replay"), await loadGame(opening.game), opening, frames);
}

void start();
