// The second tap of a double tap would land on whatever has come under the finger: a bet, a move, or another hand.
const DOUBLE_TAP_MS = 450;
const SAME_SPOT_PX = 40;

let lastTap: MouseEvent | undefined;
let guarded: MouseEvent | undefined;

/** Call it when a tap is about to change what is under it. */
export function ignoreSecondTap(): void {
  guarded = lastTap;
}

export function watchTaps(): void {
  addEventListener("keydown", () => (lastTap = guarded = undefined), { capture: true });
  addEventListener("click", (tap) => {
    if (tap.detail === 0) return;
    if (guarded && tap.timeStamp - guarded.timeStamp < DOUBLE_TAP_MS && Math.hypot(tap.clientX - guarded.clientX, tap.clientY - guarded.clientY) < SAME_SPOT_PX) {
      tap.stopPropagation();
      tap.preventDefault();
    } else {
      lastTap = tap;
    }
  }, { capture: true });
}
