import { readdirSync } from "node:fs";
import { defineConfig } from "vite";

const entries = readdirSync("src/pages").filter((name) => name.endsWith(".ts"));

// Names carry no hash, so templates load them with {% static %} and need no manifest.
export default defineConfig({
  base: "./",
  build: {
    outDir: "../bt_studio/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    rollupOptions: {
      input: entries.map((name) => `src/pages/${name}`),
      output: {
        entryFileNames: "pages/[name].js",
        chunkFileNames: "chunks/[name].js",
        assetFileNames: "assets/[name][extname]",
      },
    },
  },
});
