/** Make files that are dropped anywhere on the page count as chosen in `input`. */
export function acceptDrops(input: HTMLInputElement): void {
  const light = (on: boolean) => input.closest(".drop-zone")?.classList.toggle("ready", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || light(false));
  addEventListener("drop", (event) => {
    light(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}
