import "../arena/arena.css";
import { bindDeleteButtons } from "../library/deleting";
import { bindRenaming } from "../library/renaming";
import { getPage } from "../shared/api";
import { persistent, poll } from "../shared/coalesced";
import { find } from "../shared/dom";

const POLL_MS = 500;
const results = find("#results");
const isPlaying = () => results.dataset.status === "playing";

const refresh = persistent(async () => {
  const page = await getPage(location.pathname);
  const fresh = find("#results", page);
  results.replaceChildren(...fresh.childNodes);
  results.dataset.status = fresh.dataset.status;
  if (!isPlaying()) find(".page-head").replaceWith(find(".page-head", page));
}, [results]);

void poll(
  async () => isPlaying() && refresh(),
  () => POLL_MS,
);
bindDeleteButtons(() => location.assign(results.dataset.list ?? ""));
bindRenaming();
