const KEPT = 64;

/** Decoded pictures, of which those used last are kept. Decoding takes a moment, and then calls back. */
export class Bitmaps {
  private readonly known = new Map<string, ImageBitmap | undefined>();

  constructor(
    private readonly onDecoded: () => void,
    private readonly room = KEPT,
  ) {}

  /** Nothing until it is decoded. */
  get(png: string): ImageBitmap | undefined {
    const bitmap = this.known.get(png);
    if (!this.known.delete(png)) void this.decode(png);
    this.known.set(png, bitmap);
    if (this.known.size > this.room) this.known.delete(this.known.keys().next().value as string);
    return bitmap;
  }

  private async decode(png: string): Promise<void> {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes], { type: "image/png" }));
    if (!this.known.has(png)) return;
    this.known.set(png, bitmap);
    this.onDecoded();
  }
}
