// What a visitor sees first.
import { useState } from "preact/hooks";
import { go } from "./address.js";
import { EMPTY_FORM } from "./check/form.js";
import { msg } from "./drawing.js";
import { games } from "./play/catalogue.js";
import { StartDaily } from "./play/daily.js";
import { Picture } from "./play/lessons.js";
import { wasDropped } from "./rules.js";
import { Field, Form } from "./widgets.js";

export function Home() {
  // A copy that has a game built in is that game's page.
  const game = games().find(({ digest }) => digest && !wasDropped(digest)) ?? games()[0];
  const [text, setText] = useState("");
  return (
    <div class="home">
      <section class="hero">
        {game.lessons.length > 0 && <div class="fan" aria-hidden="true"><Picture game={game} picture={game.lessons[0].picture.split("\n")[0]} /></div>}
        <p class="named">Playproof</p>
        <h1>{msg("Scores that anyone can check")}</h1>
        <p>{game.highScore ? msg("Finish a game and you get a code. Whoever has the code can replay every move, and see that your score is real.") : msg("Win a game and you get a code. Whoever has the code can replay every move, and see that your score is real.")}</p>
        {game.certifiable && <StartDaily game={game} />}
        <p><a href="#play">{msg("More games and set-ups")}</a></p>
      </section>
      <section>
        <h2>{msg("Check someone's score")}</h2>
        <Form onSubmit={() => go("check", { form: { ...EMPTY_FORM, text } })}>
          <Field label={msg("Paste a code or a whole thread, or drop files here")} rows={2} placeholder="PP1-CALC-…" value={text} onChange={setText} />
          <div class="buttons">
            <button>{msg("Check it")}</button>
            <a class="button" href="#check=sample">{msg("Try a sample with fakes")}</a>
          </div>
        </Form>
        <p class="soft">{msg("Everything is checked in this browser. Nothing is sent anywhere.")}</p>
      </section>
    </div>
  );
}
