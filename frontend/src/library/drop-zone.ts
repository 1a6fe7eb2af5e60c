const paths = new WeakMap<File, string>();

/** Its name, after the folders that it was dropped in. */
export function pathOf(file: File): string {
  return paths.get(file) ?? file.name;
}

/** The files of a dropped folder, and of those inside it, without hidden ones. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    paths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return files;
    for (const each of batch) if (!each.name.startsWith(".")) files.push(...(await filesIn(each)));
  }
}

async function droppedFiles({ files, items }: DataTransfer): Promise<FileList> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return files;
  const opened = new DataTransfer();
  for (const file of (await Promise.all(entries.map(filesIn))).flat()) opened.items.add(file);
  return opened.files;
}

/** Make files and folders that are dropped anywhere on the page count as chosen in `input`. */
export function acceptDrops(input: HTMLInputElement): void {
  const light = (on: boolean) => input.closest(".drop-zone")?.classList.toggle("ready", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || light(false));
  addEventListener("drop", async (event) => {
    light(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    input.files = await droppedFiles(event.dataTransfer);
    input.dispatchEvent(new Event("change"));
  });
}
