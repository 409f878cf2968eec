// Plays one game's moves many times in the stock QuickJS, with a fresh context for each. The arguments are the rules and the game.
import { readFileSync } from "node:fs";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant } from "quickjs-emscripten-core";

const { games, score, moves, words } = JSON.parse(readFileSync(process.argv[3], "utf8"));
const source = `${readFileSync(process.argv[2], "utf8").replace("export default", "const rules =")}
  const words = JSON.parse("[${words}]");
  let drawn = 0;
  const random = { below: (bound) => words[drawn++] % bound };
  const state = rules.start(random);
  for (const move of JSON.parse("[${moves}]")) {
    if (rules.over(state) || !rules.legal(state).includes(rules.moves[move])) throw new Error("illegal");
    rules.play(state, rules.moves[move], random);
  }
  rules.score(state);`;

const quickjs = await newQuickJSWASMModuleFromVariant(variant);
for (let game = 0; game < games; game++) {
  const context = quickjs.newContext();
  if (context.unwrapResult(context.evalCode(source)).consume((value) => context.getNumber(value)) !== score) throw new Error("another score");
  context.dispose();
}
