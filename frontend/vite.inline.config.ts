import { defineConfig } from "vite";

// One script and one style sheet, which `bt.watch` writes into a page.
export default defineConfig({
  publicDir: false,
  build: {
    outDir: "../bt_studio/static/inline",
    emptyOutDir: true,
    reportCompressedSize: false,
    rollupOptions: { output: { inlineDynamicImports: true } },
    lib: {
      entry: "src/inline/player.ts",
      formats: ["es"],
      fileName: () => "player.js",
      cssFileName: "player",
    },
  },
});
