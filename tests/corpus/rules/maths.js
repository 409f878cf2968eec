// Its score is a hash over all that engines are known to disagree on.
const FUNCTIONS = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "expm1", "log", "log1p", "log2", "log10", "cbrt", "sqrt"];
const bits = new DataView(new ArrayBuffer(8));

function take(state, number) {
  bits.setFloat64(0, number);
  for (const half of [0, 4]) state.hash = Math.imul(state.hash ^ bits.getUint32(half), 16777619) >>> 0;
}

export default {
  name: "maths-1",
  codeWord: "MATHS",
  moves: ["next"],
  start: () => ({ hash: 1, rounds: 0 }),
  play(state, move, random) {
    const [x, y] = [random.below(2 ** 32) / 2 ** (8 + random.below(32)), random.below(2 ** 32) / 2 ** 29 - 4];
    for (const name of FUNCTIONS) take(state, Math[name](x));
    for (const number of [x ** y, (-x) ** y, Math.atan2(x, y), Math.hypot(x, y), x % y, 0 * (y / 0), Number(x.toFixed(7)), Number(y.toPrecision(9))]) take(state, number);
    for (const letter of x.toString(7) + [x, y, 1, 1].sort(() => random.below(3) - 1)) take(state, letter.charCodeAt(0));
    state.rounds++;
  },
  over: (state) => state.rounds === 1000,
  score: (state) => state.hash,
  view: (state) => ({ facts: state }),
};
