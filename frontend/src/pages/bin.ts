import { bindDeleteButtons } from "../library/deleting";
import { send } from "../shared/api";
import { toastError } from "../shared/toast";

const reload = () => location.reload();

bindDeleteButtons(reload);
addEventListener("click", ({ target }) => {
  const restore = (target as Element).closest<HTMLElement>("[data-restore]")?.dataset.restore;
  if (restore) send("POST", restore).then(reload, toastError);
  const emptying = (target as Element).closest<HTMLElement>("#empty-bin")?.dataset;
  if (emptying && confirm(emptying.question))
    send("POST", "/api/bin/empty/", { project: Number(emptying.project) }).then(reload, toastError);
});
