// When the ticks of a real-time game are due.

/** As in libverify/record/pace.hpp. */
export const COUNTDOWN_MS = 2000;
/** A longer gap between two frames is not made up for at once, since nobody could play through it. */
const LONGEST_GAP_MS = 250;
/** A timed run owes the referee's clock the rest, and goes a tenth faster until it has paid. More would leave too little slack for the network. */
const LONGEST_DEBT_MS = 1750;

export class Pace {
  private readonly tickMs: number;
  private reached: number;
  private latest: number;
  private debt = 0;

  constructor(ticksPerSecond: number, private readonly isTimed: boolean) {
    this.tickMs = 1000 / ticksPerSecond;
    this.latest = this.reached = performance.now() + (isTimed ? COUNTDOWN_MS : 0);
  }

  /** How many ticks to make now. */
  due(): number {
    const now = performance.now();
    if (now < this.latest) return 0;
    const paid = Math.min(this.debt, Math.min(now - this.latest, LONGEST_GAP_MS) / 10);
    const missed = Math.max(now - this.reached - Math.max(LONGEST_GAP_MS, 2 * this.tickMs), 0);
    const excused = this.isTimed ? Math.min(missed, LONGEST_DEBT_MS - this.debt) : missed;
    if (this.isTimed) this.debt += excused - paid;
    this.reached += excused - paid;
    this.latest = now;
    const count = Math.floor((now - this.reached) / this.tickMs);
    this.reached += count * this.tickMs;
    return count;
  }
}
