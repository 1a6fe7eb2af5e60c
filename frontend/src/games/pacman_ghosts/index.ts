export { createRenderer, shownFromOne } from "../pacman";
