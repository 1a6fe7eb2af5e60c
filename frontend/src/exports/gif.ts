import { applyPalette, GIFEncoder, quantize } from "gifenc";

const UNCHANGED = 0;
const COLOURS = 255;
const KEEP_FRAME = 1;

/** An animated GIF in which each frame holds only the pixels that changed, in a palette of its own. */
export class Gif {
  private readonly encoder = GIFEncoder();
  private shown?: Uint32Array;

  add({ data, width, height }: ImageData, milliseconds: number): void {
    const pixels = new Uint32Array(data.buffer);
    const changed: number[] = [];
    for (let place = 0; place < pixels.length; place++)
      if (pixels[place] !== this.shown?.[place]) changed.push(place);
    if (!changed.length) changed.push(0);
    const colours = new Uint8Array(Uint32Array.from(changed, (place) => pixels[place] ?? 0).buffer);
    const palette = quantize(colours, COLOURS);
    const indices = new Uint8Array(pixels.length).fill(UNCHANGED);
    applyPalette(colours, palette).forEach((index, each) => {
      indices[changed[each] ?? 0] = index + 1;
    });
    this.encoder.writeFrame(indices, width, height, {
      palette: [[0, 0, 0], ...palette],
      delay: milliseconds,
      transparent: this.shown !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
    this.shown = pixels;
  }

  file(): Blob {
    this.encoder.finish();
    return new Blob([this.encoder.bytes()], { type: "image/gif" });
  }
}
