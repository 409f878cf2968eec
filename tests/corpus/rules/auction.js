// Sealed bids, for two seats. Play it with: ./run --rules samples/games/auction.js play auction
const COINS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const PRIZES = [-4, -2, 2, 3, 4, 5, 6, 8, 10];
const [GOLD, RED, OWN, RIVAL] = ["#f2c230", "#d9432f", "#3b8fd1", "#8a8f98"];

const potOf = (state) => state.carried + state.prizes[state.round];

/** The higher bid takes a good pot, and the lower one is stuck with a bad one. Equal bids carry it over. */
function settle(state) {
  const [first, second] = state.bids;
  const pot = potOf(state);
  state.carried = first === second ? pot : 0;
  if (first !== second) state.scores[first > second === pot > 0 ? 0 : 1] += pot;
  state.hands = state.hands.map((hand, seat) => hand.filter((coin) => coin !== state.bids[seat]));
  state.last = state.bids;
  state.bids = [];
  state.round++;
}

export default {
  name: "auction-1",
  codeWord: "AUCTION",
  title: "Auction",
  seats: 2,
  // Without `openMoves`, a rival's moves stay hidden until the game is over.
  moves: COINS.map((coin) => `bid${coin}`),
  keys: Object.fromEntries(COINS.map((coin) => [`bid${coin}`, String(coin)])),
  manual: `# Auction

Nine prizes come up, one at a time. Each seat has the coins 1 to 9, and bids
one of them in secret for each prize. Every coin is spent once.

The higher bid takes the prize. If the prize is negative, the lower bid is
stuck with it. After equal bids, it is added to the next prize.

The higher total wins.
`,

  start(random) {
    return { prizes: random.shuffle([...PRIZES]), hands: [COINS, COINS], bids: [], last: [], scores: [0, 0], carried: 0, round: 0 };
  },

  turn(state) {
    return state.bids.length;
  },

  legal(state) {
    return state.hands[this.turn(state)].map((coin) => `bid${coin}`);
  },

  play(state, move) {
    state.bids.push(Number(move.slice(3)));
    if (state.bids.length === 2) settle(state);
  },

  over(state) {
    return state.round === PRIZES.length;
  },

  score(state, seat) {
    return state.scores[seat];
  },

  won(state, seat) {
    return state.scores[seat] > state.scores[1 - seat];
  },

  // A seat must not see the order of the prizes to come, or a bid that is still sealed. A coin leaves its hand only when both have bid.
  view(state, seat) {
    const coins = (hand, colour) => COINS.map((coin) => (hand.includes(coin) ? { text: coin, colour } : ""));
    const coming = state.prizes.slice(state.round + 1);
    const prizes = PRIZES.map((prize) => {
      if (prize === state.prizes[state.round]) return { text: `[${prize}]`, colour: prize > 0 ? GOLD : RED };
      return coming.includes(prize) ? prize : "";
    });
    const facts = {};
    if (!this.over(state)) facts["at stake"] = potOf(state);
    if (state.last.length > 0) facts["last bids"] = `you ${state.last[seat]}, rival ${state.last[1 - seat]}`;
    facts.rows = "rival's coins, prizes, your coins";
    return { grid: [coins(state.hands[1 - seat], RIVAL), prizes, coins(state.hands[seat], OWN)], facts };
  },
};
