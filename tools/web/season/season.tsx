// A season's home: the week, the standings, the calendar and the member's own games.
import { rename } from "../address.js";
import { msg, plural, reportView, verdictPanel } from "../drawing.js";
import { gameNamed } from "../play/catalogue.js";
import { timeText } from "../time.js";
import { Choice, Drawn, Folded, Problem, StorageWarning, Warning } from "../widgets.js";
import type { Audited, OwnGame } from "./audit.js";
import { type Follower, latestPosition, presentEvent, useFollower } from "./following.js";
import { ChangeOfSeason, ReceiptsButton } from "./notices.js";
import { chosenMember, keep, keptGames, receipts } from "./receipts.js";
import type { Calendar, Holder, ListedEvent, SeasonRow, Site } from "./site.js";
import { AllTimeTable, EventTable, SeasonTable } from "./standings.js";
import { Joining, Week } from "./week.js";

/** A season that is still running is no fault. */
function isSound({ part: { judged } }: Audited): boolean {
  return judged?.verdict === "valid" || judged?.reason === "season-open";
}

function Champion({ rows, own, isChecked }: { rows: SeasonRow[]; own?: string; isChecked: boolean }) {
  const champions = rows.filter(({ rank }) => rank === 1);
  return (
    <section class="champion">
      <h2>{msg("The season is over.")}</h2>
      {champions.length > 0 && (
        <>
          <p>{champions.some(({ name }) => name === own) ? msg("You are the champion!") : plural("The champion is", "The champions are", champions.length)}</p>
          <p class="winner"><bdi>{champions.slice(0, 10).map(({ name }) => name).join(", ")}</bdi></p>
          <p>{plural("{count} point", "{count} points", champions[0].points)}{isChecked ? "" : ` · ${msg("by the referee's word")}`}</p>
        </>
      )}
    </section>
  );
}

function Standings({ follower, calendar, position, own }: { follower: Follower; calendar: Calendar; position?: number; own?: string }) {
  const { audited, auditError, progress, shown } = follower.state;
  const isChecked = audited?.tables !== undefined && (!position || audited.tables.event?.position === position);
  const tables = isChecked ? audited.tables : shown;
  const judged = audited?.part.judged;
  const verdict = judged && <Drawn draw={() => verdictPanel(judged, "")} inputs={[judged]} />;
  const titleOf = ({ name, state }: ListedEvent) => (!calendar.board ? name : state === "closed" ? msg("Week of {date}", { date: name }) : msg("This week"));
  const options = [...(calendar.board ? [] : [["all", msg("The whole season")]]), ...calendar.events.filter(({ log }) => log).map((event) => [String(event.position), titleOf(event)]).reverse()];
  const notes = position ? audited?.eventNotes : audited?.part.listings[0]?.note;
  return (
    <div id="standings" data-checked={isChecked} data-season-verdict={judged && `${judged.verdict} ${judged.reason}`}>
      {audited && !isSound(audited) && verdict}
      <section>
        <Choice label={msg("Standings")} value={String(position ?? "all")} options={options} onChange={(value) => rename(`season=${value}`)} />
        <p class={`checking ${isChecked && isSound(audited) ? "done" : ""}`} role="status">
          {!isChecked ? msg("Not checked yet: this is the referee's own table.") : isSound(audited) ? msg("This browser has checked every game in this table.") : msg("This table counts only the sound games.")}
        </p>
        {!audited && !auditError && <progress value={progress} aria-label={msg("Checking the logs…")} />}
        <Problem error={auditError} retry={follower.refresh} />
        {tables && !position && <SeasonTable rows={tables.season} events={calendar.events} own={own} />}
        {position && tables?.event?.position === position && <EventTable key={position} table={tables.event} own={own} />}
        {tables && calendar.board && <div id="all-time"><h2>{msg("All time")}</h2><AllTimeTable rows={tables.season} events={calendar.events} own={own} /></div>}
        {calendar.open && <p class="soft">{msg("Anyone may join and play without limit, so a name need not be one person.")}</p>}
        {isChecked && notes && <Folded summary={msg("Notes on this table")}><p class="soft notes">{notes}</p></Folded>}
        {audited && (
          <Folded summary={msg("What was checked")}>
            {isSound(audited) && verdict}
            <Drawn draw={() => reportView({ parts: [{ listings: audited.part.listings.slice(1) }], warnings: [], link: "" }, () => "")} inputs={[audited]} />
          </Folded>
        )}
      </section>
    </div>
  );
}

function Schedule({ calendar: { events } }: { calendar: Calendar }) {
  const states = { closed: msg("closed"), open: msg("open now"), held: msg("on hold"), coming: msg("to come") };
  const present = Math.max(events.findIndex(({ state }) => state !== "closed"), 0);
  const list = (shown: Calendar["events"]) => (
    <ul class="saved calendar">
      {shown.map(({ name, rules, opens, closes, state }) => (
        <li class={`more ${state}`}>
          <span><b>{name}</b> {gameNamed(rules)?.title ?? rules}<span class="soft">{timeText(opens).replace(" 00:00", "")} – {timeText(closes).replace(" 23:59", "")}</span></span>
          <span class="state">{states[state]}</span>
        </li>
      ))}
    </ul>
  );
  return (
    <section>
      <h2>{msg("Calendar")}</h2>
      {list(events.length > 6 ? events.slice(present, present + 3) : events)}
      {events.length > 6 && <Folded summary={msg("Every event")}>{list(events)}</Folded>}
      <h2>{msg("How points are earned")}</h2>
      <p>{msg("Each event gives 100, 80, 65, 55 and 50 points to its first five places, then one fewer for each place, and at least 1 for a finished game. The most points win the season.")}</p>
    </section>
  );
}

function outcomeOf({ ending, won, score = "" }: OwnGame, event?: ListedEvent): string {
  if (ending === "finished" || ending === "cut") return won ? msg("won with {score}", { score }) : gameNamed(event?.rules ?? "")?.highScore ? msg("scored {score}", { score }) : msg("lost with {score}", { score });
  return ending === "voided" ? msg("voided, and the attempt given back") : msg("unfinished");
}

function OwnGames({ calendar, own }: { calendar: Calendar; own: OwnGame[] }) {
  return (
    <section>
      <h2>{msg("Your receipts")}</h2>
      <p class="soft">{msg("This browser keeps what the referee signed for you, and checks the logs against it. Browsers can forget, so save a copy.")}</p>
      {own.length > 0 && (
        <Folded summary={msg("Your games and codes")}>
          <ul class="saved own-games">
            {own.slice(-500).reverse().map((game) => {
              const words = msg("{event}: {facts}", { event: calendar.events[game.position - 1]?.name ?? "", facts: outcomeOf(game, calendar.events[game.position - 1]) });
              return <li>{game.ending === "voided" ? words : <a href={`#watch=${game.position}-${game.slot}`}>{words}</a>}</li>;
            })}
          </ul>
        </Folded>
      )}
      <div class="buttons"><ReceiptsButton /></div>
    </section>
  );
}

function EndedMeanwhile({ site, calendar, member, own }: { site: Site; calendar: Calendar; member: Holder; own?: OwnGame[] }) {
  const isOpen = (position: number, slot: number) => position === presentEvent(calendar)?.position && slot === member.playing;
  return keptGames(site).filter(({ ended, key, position, slot }) => !ended && key === member.key && !isOpen(position, slot)).map(({ name, slot, ...game }) => (
    <section class="more away">
      {own?.some((logged) => logged.name === name && logged.ending === "voided") ? (
        <>
          <p>{msg("The server lost this game's cards, as happens when a backup is restored. The game does not count, and its attempt was given back.")}</p>
          <button onClick={() => void keep(site, "game", name, { ...game, ended: true, voided: true })}>{msg("Close")}</button>
        </>
      ) : <><p>{msg("A game of yours ended while you were away.")}</p><a class="button" href={`#attempt=${game.position}-${slot}`}>{msg("See it")}</a></>}
    </section>
  ));
}

/** `shown` is an event's position, or "all", or nothing for the event that is on. */
export function Season({ site, shown }: { site: Site; shown: string }) {
  const follower = useFollower(site, Number(shown) || undefined);
  const { calendar, latest, holders = [], error, audited } = follower.state;
  if (!calendar || !latest) {
    return error ? <><Problem error={error} retry={follower.refresh} />{receipts().length > 0 && <ReceiptsButton />}</> : <p class="soft">{msg("Connecting to the referee…")}</p>;
  }
  if (!site.isPinned(calendar)) return <><h1>{calendar.name}</h1><ChangeOfSeason site={site} calendar={calendar} /></>;

  const event = presentEvent(calendar);
  const last = latestPosition(calendar);
  const position = shown === "all" && !calendar.board ? undefined : Math.min(Number(shown), last) || (event?.log || calendar.board ? last : undefined);
  const chosen = holders.find(({ key }) => key === chosenMember(site)?.key);
  const member = chosen?.name ? { ...chosen, name: chosen.name } : undefined;
  const season = audited?.tables?.season ?? latest.season;
  const warnings = audited?.warnings ?? [];
  return (
    <div class="season">
      <h1>{calendar.name}</h1>
      <StorageWarning />
      {error !== undefined && <Warning words={msg("The season does not answer just now, so what you see may be out of date.")} />}
      {warnings.map((words) => <Warning words={words} />)}
      {warnings.length > 0 && <div class="buttons"><ReceiptsButton /></div>}
      {(chosen?.retired ?? audited?.retired) && <Warning words={msg("This browser's key has been replaced. If you did not ask for that, tell the moderator.")} />}
      <div class="columns">
        <div>
          {calendar.ended && !calendar.board && (!audited || isSound(audited)) && <Champion rows={audited?.ended ? season : latest.season} own={member?.name} isChecked={audited?.ended === true} />}
          <Week site={site} event={event} latest={latest} checked={audited?.tables} season={season} member={member} others={holders.filter(({ name }) => name)} />
          {member && <EndedMeanwhile site={site} calendar={calendar} member={member} own={audited?.own} />}
          {event && !member && <Joining isOpen={site.isOpen} refresh={follower.refresh} />}
        </div>
        {last > 0 && <Standings follower={follower} calendar={calendar} position={position} own={member?.name} />}
        <div>
          {!calendar.board && <Schedule calendar={calendar} />}
          {(chosen !== undefined || keptGames(site).length > 0 || receipts().some(({ season }) => season !== calendar.season)) && <OwnGames calendar={calendar} own={audited?.own ?? []} />}
        </div>
      </div>
    </div>
  );
}
