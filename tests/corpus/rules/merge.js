// A sliding-tile game. Play it with: ./run --rules samples/games/merge.js play merge
const SIZE = 4;
const COLOURS = ["#f4ede1", "#f0e0bd", "#f7b977", "#f39254", "#ee6f4f", "#d9432f", "#f2d35e", "#e6bd2e", "#8cc152", "#37a06f", "#3b8fd1", "#7a55c7"];

// For each move, the board's lines as lists of places, each beginning at the edge that the tiles slide to.
const steps = [...Array(SIZE).keys()];
const rows = steps.map((row) => steps.map((column) => row * SIZE + column));
const columns = steps.map((column) => steps.map((row) => row * SIZE + column));
const backwards = (lines) => lines.map((line) => [...line].reverse());
const LINES = { up: columns, down: backwards(columns), left: rows, right: backwards(rows) };

/** A tile is kept as its level: 1 shows as 2, 2 as 4, and so on. 0 is an empty place. */
function addTile(state, random) {
  const empty = [];
  for (let place = 0; place < SIZE * SIZE; place++) if (state.board[place] === 0) empty.push(place);
  state.board[empty[random.below(empty.length)]] = random.below(10) === 0 ? 2 : 1;
}

function slide(state, line) {
  const { board } = state;
  let next = 0;
  let mayMerge = false;
  for (const place of line) {
    const level = board[place];
    if (level === 0) continue;
    board[place] = 0;
    // A tile that has just been made does not merge again in the same move.
    if (mayMerge && board[line[next - 1]] === level) {
      board[line[next - 1]] = level + 1;
      state.score += 2 ** (level + 1);
      mayMerge = false;
    } else {
      board[line[next++]] = level;
      mayMerge = true;
    }
  }
}

function canSlide(board, move) {
  for (const line of LINES[move]) {
    for (let at = 1; at < SIZE; at++) {
      const level = board[line[at]];
      const ahead = board[line[at - 1]];
      if (level > 0 && (ahead === 0 || ahead === level)) return true;
    }
  }
  return false;
}

export default {
  name: "merge-1",
  codeWord: "MERGE",
  title: "Merge",
  moves: ["up", "down", "left", "right"],
  manual: `# Merge

Slide all the tiles up, down, left or right. Two equal tiles that meet become
one of twice the value, and you score that value. After each move a new tile
appears. The game ends when nothing can slide.
`,

  start(random) {
    const state = { board: Array(SIZE * SIZE).fill(0), score: 0, moves: 0 };
    addTile(state, random);
    addTile(state, random);
    return state;
  },

  legal(state) {
    return this.moves.filter((move) => canSlide(state.board, move));
  },

  play(state, move, random) {
    for (const line of LINES[move]) slide(state, line);
    addTile(state, random);
    state.moves++;
  },

  over(state) {
    return !state.board.includes(0) && !canSlide(state.board, "up") && !canSlide(state.board, "left");
  },

  score(state) {
    return state.score;
  },

  view({ board, moves }) {
    const tile = (level) => (level === 0 ? "" : { text: 2 ** level, colour: COLOURS[Math.min(level, COLOURS.length) - 1] });
    return { grid: rows.map((row) => row.map((place) => tile(board[place]))), facts: { moves } };
  },
};
