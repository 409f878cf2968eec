// Keeps a season's screen up to date: first the server's word, and behind it what this browser has checked.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Audited, SeasonAudit } from "./audit.js";
import { candidateKeys, chooseMember, chosenMember } from "./receipts.js";
import type { Calendar, Holder, ListedEvent, Site, Tables } from "./site.js";

const ASK_EVERY_MS = 10000;

export interface Following {
  calendar?: Calendar;
  /** Of the latest event. */
  latest?: Tables;
  /** Of the event that is shown. */
  shown?: Tables;
  /** For the keys in this browser. */
  holders?: Holder[];
  error?: unknown;
  audited?: Audited;
  auditError?: unknown;
  /** Of the first audit. */
  progress?: number;
}

export function presentEvent({ events }: Calendar): ListedEvent | undefined {
  return events.find(({ state }) => state !== "closed");
}

export function latestPosition({ events }: Calendar): number {
  return events.filter(({ log }) => log).length;
}

export class Follower {
  state: Following = {};
  private readonly stopper = new AbortController();
  private audit?: SeasonAudit;
  private isAuditing = false;
  private auditedFor = "";
  private position?: number;
  private asks = 0;
  private timer = 0;

  constructor(private readonly site: Site, private readonly redraw: () => void, private readonly replace: () => void) {
    const wake = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", wake, { signal: this.stopper.signal });
    addEventListener("online", wake, { signal: this.stopper.signal });
  }

  stop(): void {
    this.stopper.abort();
    clearTimeout(this.timer);
  }

  /** The latest event's table, if none is named. */
  show(position?: number): void {
    this.position = position;
    this.refresh();
  }

  refresh = (): void => {
    clearTimeout(this.timer);
    const ask = ++this.asks;
    const isCurrent = () => ask === this.asks && !this.stopper.signal.aborted;
    void this.ask().then((news) => isCurrent() && this.take(news), (error: unknown) => isCurrent() && this.update({ error })).then(() => {
      if (!isCurrent()) return;
      const event = this.state.calendar && presentEvent(this.state.calendar);
      const turnsIn = event && event.state !== "held" ? (event.state === "open" ? event.closes + 1 : event.opens) - this.site.now() : Infinity;
      this.timer = setTimeout(() => document.hidden || this.refresh(), Math.max(Math.min(ASK_EVERY_MS, 1000 * turnsIn), 1500));
    });
  };

  private update(news: Following): void {
    this.state = { ...this.state, ...news };
    this.redraw();
  }

  private async ask(): Promise<Following> {
    const { site } = this;
    const [calendar, latest, { members: holders }] = await Promise.all([site.calendar(), site.tables(), site.lookUp(candidateKeys(site))]);
    const shown = this.position && this.position !== latest.event?.position ? await site.tables(this.position) : latest;
    return { calendar, latest, shown, holders, error: undefined };
  }

  private take(news: Following): void {
    const { site, state: { calendar } } = this;
    // Nothing that was checked of one season may be shown for, or joined to, another.
    if (calendar && (calendar.season !== news.calendar?.season || calendar.referee !== news.calendar.referee)) return this.replace();
    this.update(news);
    if (!news.calendar || !site.isPinned(news.calendar)) return;
    const chosen = chosenMember(site);
    const named = news.holders?.filter(({ name }) => name) ?? [];
    const { name, key } = named.find((holder) => holder.key === chosen?.key) ?? named.at(0) ?? {};
    if (name && key && (name !== chosen?.name || key !== chosen.key)) void chooseMember(site, { name, key });
    void this.check();
  }

  private async check(): Promise<void> {
    if (this.isAuditing) return;
    this.isAuditing = true;
    try {
      for (;;) {
        const { calendar } = this.state;
        const member = chosenMember(this.site);
        const wanted = JSON.stringify([calendar?.events, this.position, member]);
        if (!calendar || latestPosition(calendar) === 0 || wanted === this.auditedFor) return;
        if (!this.audit) {
          this.audit = new SeasonAudit(this.site, this.stopper.signal);
          await this.audit.catchUp(await this.site.calendar(), (progress) => this.update({ progress }));
        } else {
          await this.audit.catchUp(calendar, () => undefined);
        }
        this.update({ audited: await this.audit.result(this.position ?? latestPosition(calendar), member), auditError: undefined });
        this.auditedFor = wanted;
      }
    } catch (auditError) {
      // It goes on from what it has remembered.
      this.audit?.stop();
      this.audit = undefined;
      if (!this.stopper.signal.aborted) this.update({ auditError });
    } finally {
      this.isAuditing = false;
    }
  }
}

export function useFollower(site: Site, position?: number): Follower {
  const [, redraw] = useState({});
  const [generation, setGeneration] = useState(0);
  const follower = useMemo(() => new Follower(site, () => redraw({}), () => setGeneration(generation + 1)), [generation]);
  useLayoutEffect(() => () => follower.stop(), [follower]);
  useLayoutEffect(() => follower.show(position), [follower, position, site.pin?.season, chosenMember(site)?.key]);
  return follower;
}
