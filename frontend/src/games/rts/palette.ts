/** Red is dark and round, Green pale and square, so that neither depends on its hue. */

const dark = matchMedia("(prefers-color-scheme: dark)");

export const INK = "#1d2422";
export const GOLD = "#ffcf4a";
export const WHITE = "#ffffff";

export const SIDES = {
  1: { fill: "#c22f38", mark: WHITE, rim: "#fff3ee", roof: "#d13c42", wall: "#f3dfd2", outline: "#6b2226" },
  2: {
    fill: "#b9f2c4",
    mark: "#0a3d24",
    rim: "#0a4d2c",
    roof: "#1f9d5c",
    wall: "#f0f7e8",
    outline: "#1c5236",
  },
};

const DAY = {
  ground: "#ffffff",
  grass: ["#e9e6c8", "#e5e3c2", "#ece9ce"],
  tuft: "#cfcda2",
  water: "#9fcde6",
  wave: "#e3f3fb",
  scree: "#cbc6b6",
  rock: "#a29c90",
  shade: "#7d786f",
  snow: "#fbfaf6",
  land: { 1: "#d4414a", 2: "#13894c" },
  chosen: "#2459d6",
};

export type Palette = typeof DAY;

const NIGHT: Palette = {
  ground: "#17211e",
  grass: ["#39423a", "#363f38", "#3c453c"],
  tuft: "#4d584a",
  water: "#1f4a68",
  wave: "#4b83a8",
  scree: "#2a302f",
  rock: "#6f7472",
  shade: "#4c5251",
  snow: "#c9d0cf",
  land: { 1: "#ff7078", 2: "#5fdc95" },
  chosen: "#8fc0ff",
};

export function palette(): Palette {
  return dark.matches ? NIGHT : DAY;
}
