import { counted } from "../shared/format";

/** An estimate, in words that claim no more precision than it has. */
export function roughly(seconds: number): string {
  if (seconds < 45) return "under a minute";
  if (seconds < 5400) return `about ${counted(Math.round(seconds / 60), "minute")}`;
  return `about ${counted(Math.round(seconds / 1800) / 2, "hour")}`;
}
