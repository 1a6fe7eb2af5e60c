import "../arena/arena.css";
import { bindDeleteButtons } from "../library/deleting";
import { bindRenaming } from "../library/renaming";
import { getPage } from "../shared/api";
import { find } from "../shared/dom";
import { toastError } from "../shared/toast";

const POLL_MS = 500;
const RETRY_MS = 5000;

async function followProgress(): Promise<void> {
  try {
    const page = await getPage(location.pathname);
    find("#results").replaceWith(find("#results", page));
    if (find("#results").dataset.status === "playing") setTimeout(followProgress, POLL_MS);
    else find(".page-head").replaceWith(find(".page-head", page));
  } catch (error) {
    toastError(error);
    setTimeout(followProgress, RETRY_MS);
  }
}

const { status, list = "" } = find("#results").dataset;
if (status === "playing") setTimeout(followProgress, POLL_MS);
bindDeleteButtons(() => location.assign(list));
bindRenaming();
