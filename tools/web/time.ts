import { useEffect, useState } from "preact/hooks";
import { msg } from "./drawing.js";

export function now(): number {
  return Math.floor(Date.now() / 1000);
}

/** Sweden writes its dates as ISO 8601 does, which needs no translation. */
export function timeText(seconds: number): string {
  return new Date(1000 * seconds).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
}

export function timeSpan(total: number): string {
  const seconds = Math.max(total, 0);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return msg("{days} d {hours} h", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours > 0) return msg("{hours} h {minutes} min", { hours, minutes: minutes % 60 });
  return msg("{minutes} min {seconds} s", { minutes, seconds: seconds % 60 });
}

/** Draws the component again each second. */
export function useTicking(): void {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, []);
}
