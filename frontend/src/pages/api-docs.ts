import { bindTrial } from "../exports/api-trial";
import "../exports/api-docs.css";

document.querySelectorAll<HTMLFormElement>(".api-trial").forEach(bindTrial);

for (const operation of document.querySelectorAll<HTMLDetailsElement>(".api-operation")) {
  operation.open = `#${operation.id}` === location.hash;
  operation.addEventListener("toggle", () => {
    if (operation.open) history.replaceState(null, "", `#${operation.id}`);
  });
}
