import "../exports/api-docs.css";
import { onThemeChange } from "../shared/theme";

function followTheme(): void {
  document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);
}

onThemeChange(followTheme);
followTheme();
