// How a game teaches itself: a few pictures in the first game, and its manual at any time.
import { useEffect, useState } from "preact/hooks";
import { show } from "../dialogs.js";
import { cardFace, msg } from "../drawing.js";
import { store } from "../store.js";
import { Drawn, Folded } from "../widgets.js";
import type { GameEntry } from "./catalogue.js";

/** Each word that is a card's name is drawn as that card. */
export function Picture({ game, picture }: { game: GameEntry; picture: string }) {
  const drawn = (word: string) => (Object.hasOwn(game.faces, word) ? <Drawn draw={() => cardFace(game.faces[word])} inputs={[word]} /> : <span data-word={word}>{word}</span>);
  return <>{picture.split("\n").filter(Boolean).map((line) => <div class="picture">{line.split(" ").map(drawn)}</div>)}</>;
}

function Lessons({ game, close }: { game: GameEntry; close: () => void }) {
  const [step, setStep] = useState(0);
  const { words, picture } = game.lessons[step];
  const isLast = step === game.lessons.length - 1;
  return (
    <div class="lesson">
      <div class="stage"><Picture game={game} picture={picture} /></div>
      <p aria-live="polite">{words}</p>
      <div class="more">
        <span class="soft">{step + 1} / {game.lessons.length}</span>
        <button class="primary" autofocus onClick={() => (isLast ? close() : setStep(step + 1))}>{isLast ? msg("Let's play") : msg("Next")}</button>
      </div>
    </div>
  );
}

/** Teaches the game once, unless this browser has played before. Says whether that is still going on. */
export function useLessons(game: GameEntry | undefined, isOver: boolean): boolean {
  const [isTeaching, setTeaching] = useState(() => !isOver && game !== undefined && game.lessons.length > 0 && store.get(`taught/${game.name}`) === undefined);
  useEffect(() => {
    if (!isTeaching || !game) return;
    void show(msg("How to play {game}", { game: game.title }), (close) => <Lessons game={game} close={close} />).then(() => {
      setTeaching(false);
      return store.set(`taught/${game.name}`, "");
    });
  }, []);
  return isTeaching;
}

function Inline({ text }: { text: string }) {
  return <>{text.replace(/\[([^\]]+)\]\([^)]*\)/g, "$1").split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

/** Lines with no blank one between them, in the few kinds of Markdown that the manuals use. */
function Block({ block }: { block: string }) {
  if (block.startsWith("|")) {
    const rows = block.split("\n").filter((line) => !/^[-| ]+$/.test(line)).map((line) => line.split("|").slice(1, -1));
    return <div class="grid">{rows.map((cells) => <div>{cells.map((cell) => <span><Inline text={cell.trim()} /></span>)}</div>)}</div>;
  }
  const bullet = /^(?:-|\d+\.) /m;
  if (block.search(bullet) !== 0) return <p><Inline text={block.replace(/^#+ /, "")} /></p>;
  const List = block.startsWith("-") ? "ul" : "ol";
  return <List>{block.split(bullet).slice(1).map((item) => <li><Inline text={item} /></li>)}</List>;
}

export function showRules(game: GameEntry): void {
  const [opening, ...sections] = game.manual.trim().replace(/^# .*\n+/, "").split(/^## /m).map((section) => section.trim().split(/\n\n+/));
  const blocks = (all: string[]) => all.map((block) => <Block block={block} />);
  void show(msg("How to play {game}", { game: game.title }), () => (
    <div class="manual">
      {game.lessons.length === 0 && (game.manual ? blocks(opening) : <p>{msg("This game comes with no written rules.")}</p>)}
      {game.lessons.map(({ words, picture }) => <>{picture && <div class="stage"><Picture game={game} picture={picture} /></div>}<p>{words}</p></>)}
      {sections.map(([title, ...rest]) => <Folded summary={title} open={game.lessons.length === 0}>{blocks(rest)}</Folded>)}
    </div>
  ));
}
