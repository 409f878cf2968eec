// Snake, in real time. Play it with: ./run --rules samples/games/snake.js play snake
const [WIDTH, HEIGHT] = [20, 16];
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };
const STAR_TICKS = 360;

/** A place is a number: y * WIDTH + x. There is none left once the snake fills the field. */
function freePlace(state, random) {
  const taken = new Set([...state.snake, state.apple, state.star?.place]);
  const free = [];
  for (let place = 0; place < WIDTH * HEIGHT; place++) if (!taken.has(place)) free.push(place);
  return free.length > 0 ? free[random.below(free.length)] : undefined;
}

/** It starts at 6 steps a second, and nears 15. */
function ticksPerStep(apples) {
  return Math.round(4 + 6 * 0.96 ** apples);
}

/** A star's worth swells and fades, so it pays to arrive at the right moment. */
function worthOf(star, tick) {
  return Math.round(10 + 40 * Math.sin((Math.PI * (tick - star.since)) / STAR_TICKS));
}

function step(state, random) {
  const { snake } = state;
  state.way = state.turns.shift() ?? state.way;
  const x = (snake[0] % WIDTH) + WAYS[state.way][0];
  const y = Math.floor(snake[0] / WIDTH) + WAYS[state.way][1];
  const head = y * WIDTH + x;
  // The tail moves on in the same step, so the head may take its place.
  const bitten = snake.indexOf(head);
  if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || (bitten >= 0 && bitten < snake.length - 1)) {
    state.over = true;
    return;
  }
  snake.unshift(head);
  if (head === state.star?.place) state.score += worthOf(state.star, state.tick);
  if (state.star && (head === state.star.place || state.tick - state.star.since >= STAR_TICKS)) state.star = undefined;
  if (head === state.apple) {
    state.score += 10;
    state.pace = ticksPerStep(++state.apples);
    state.apple = freePlace(state, random);
    state.over = state.apple === undefined;
    if (state.apples % 4 === 0 && snake.length < 200) state.star = { place: freePlace(state, random), since: state.tick };
  } else {
    snake.pop();
  }
}

export default {
  name: "snake-1",
  codeWord: "SNAKE",
  title: "Snake",
  // The first move of a real-time game means "no new input".
  moves: ["none", "up", "down", "left", "right"],
  ticksPerSecond: 60,
  manual: `# Snake

Steer the snake to the apples. Each is worth 10, and makes it longer and
faster. After every fourth a star appears for six seconds, and is worth up to
50. The game ends when the snake hits a wall or itself.
`,

  start(random) {
    const head = 8 * WIDTH + 4;
    const state = { snake: [head, head - 1, head - 2], way: "right", turns: [], tick: 0, wait: 0, pace: ticksPerStep(0), apples: 0, score: 0, over: false };
    state.apple = freePlace(state, random);
    return state;
  },

  play(state, move, random) {
    if (move !== "none") {
      // Two quick keys make a U-turn in two steps.
      const last = state.turns.at(-1) ?? state.way;
      if (move !== last && move !== OPPOSITE[last] && state.turns.length < 2) state.turns.push(move);
    }
    state.tick++;
    if (++state.wait < state.pace) return;
    state.wait = 0;
    step(state, random);
  },

  over(state) {
    return state.over;
  },

  score(state) {
    return state.score;
  },

  view({ snake, apple, star, tick, over }) {
    const cells = Array(WIDTH * HEIGHT).fill("");
    for (const place of snake) cells[place] = { text: "", colour: "#4caf6a" };
    cells[snake[0]] = { text: over ? "x" : "@", colour: "#1f7a43" };
    if (apple !== undefined) cells[apple] = { text: "o", colour: "#d9432f" };
    if (star) cells[star.place] = { text: "*", colour: "#f2c230" };
    const grid = Array.from({ length: HEIGHT }, (_, y) => cells.slice(y * WIDTH, (y + 1) * WIDTH));
    return { grid, facts: { length: snake.length, ...(star && { star: worthOf(star, tick) }) } };
  },
};
