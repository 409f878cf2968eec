// A season's table and an event's. Rows are compact, and a member's own is never far down.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { msg, plural } from "../drawing.js";
import { Folded } from "../widgets.js";
import type { EventRow, ListedEvent, SeasonRow, Tables } from "./site.js";

const LEADERS = 10;
const NEIGHBOURS = 2;
const MORE_AT_ONCE = 200;

interface Shape<Row> {
  rows: Row[];
  own?: string;
  figure: (row: Row) => string;
  aside?: (row: Row) => string;
  details: (row: Row) => ComponentChildren;
}

function marksOf({ removed, disqualified, key_replaced }: Partial<SeasonRow>): string {
  return [disqualified ? msg("disqualified") : removed && msg("removed"), key_replaced && msg("key replaced")].filter(Boolean).join(", ");
}

function Rows<Row extends SeasonRow | EventRow>({ rows, own, figure, aside, details }: Shape<Row>) {
  const [shown, setShown] = useState(LEADERS);
  const ownIndex = rows.findIndex(({ name }) => name === own);
  const listed = rows.map((row, index) => ({ row, index })).filter(({ index }) => index < shown || (ownIndex >= 0 && Math.abs(index - ownIndex) <= NEIGHBOURS));
  return (
    <>
      <ol class="rows">
        {listed.map(({ row, index }, at) => (
          <li key={row.name} class={`${row.name === own ? "mine" : ""} ${at > 0 && listed[at - 1].index < index - 1 ? "after-gap" : ""}`}>
            <Folded summary={
              <>
                <span class="rank" data-rank={row.rank}>{row.rank ?? "-"}</span>
                <span class="name"><bdi>{row.name}</bdi> <span class="marks">{marksOf(row)}</span></span>
                <span class="aside">{aside?.(row)}</span>
                <b class="figure">{figure(row)}</b>
              </>
            }>
              <div class="detail">{details(row)}<p>{msg("Key ends in {ending}", { ending: row.key_ends })}</p></div>
            </Folded>
          </li>
        ))}
      </ol>
      {listed.length < rows.length && <button class="wide" onClick={() => setShown(shown + MORE_AT_ONCE)}>{msg("Show more ({total} in all)", { total: rows.length })}</button>}
    </>
  );
}

export function SeasonTable({ rows, events, own }: { rows: SeasonRow[]; events: ListedEvent[]; own?: string }) {
  const byEvent = ({ by_event }: SeasonRow) => by_event.map((points, index) => points > 0 && (
    <p>{msg("{event}: {facts}", { event: events[index]?.name ?? "", facts: plural("{count} point", "{count} points", points) })}</p>
  ));
  return <Rows rows={rows} own={own} figure={({ points }) => plural("{count} point", "{count} points", points)} details={byEvent} />;
}

function WatchLink({ position, slot }: { position?: number; slot?: number }) {
  return slot ? <a class="button" href={`#watch=${position}-${slot}`}>{msg("Watch their best game")}</a> : null;
}

export function AllTimeTable({ rows, events, own }: { rows: SeasonRow[]; events: ListedEvent[]; own?: string }) {
  if (rows.length === 0) return <p class="nobody">{msg("Nobody has played yet, so there are no places.")}</p>;
  return <Rows rows={rows} own={own} figure={({ best = "" }) => best} aside={({ event = 0 }) => events[event - 1]?.name ?? ""} details={({ event, game }) => <WatchLink position={event} slot={game} />} />;
}

export function EventTable({ table: { position, rows, scoring }, own }: { table: NonNullable<Tables["event"]>; own?: string }) {
  const hasWins = rows.some((row) => row.wins > 0);
  if (rows.length === 0) return <p class="nobody">{msg("Nobody has played yet, so there are no places.")}</p>;
  const isByWins = scoring.startsWith("wins");
  const wins = (row: EventRow) => plural("{count} win", "{count} wins", row.wins);
  const details = (row: EventRow) => (
    <>
      <WatchLink position={position} slot={row.game} />
      <p>{msg("Attempts {attempts}, wins {wins}, unfinished {abandoned}, voided {voided}", { attempts: row.attempts, wins: row.wins, abandoned: row.abandoned, voided: row.voided })}</p>
      {isByWins && row.best && <p>{msg("best {score}", { score: row.best })}</p>}
    </>
  );
  return <Rows rows={rows} own={own} details={details} figure={(row) => (isByWins ? wins(row) : row.best ?? "-")} aside={(row) => (isByWins ? msg("tie-break {figure}", { figure: row.tiebreak ?? "" }) : hasWins ? wins(row) : plural("{count} attempt", "{count} attempts", row.attempts))} />;
}
