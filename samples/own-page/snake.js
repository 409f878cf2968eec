// Snake with graphics of its own, on a board. docs/board.md says how to bundle it and open it.
import { Board } from "playproof";

const [form, status, list] = ["form", "p", "ol"].map((tag) => document.querySelector(tag));
const pen = document.querySelector("canvas").getContext("2d");
const address = new URLSearchParams(location.search).get("board") ?? "http://127.0.0.1:7576/";
const board = await Board.open(address, { link: localStorage.getItem(address) });
localStorage.setItem(address, board.link);

const pressed = [];
addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && pressed.push(key.slice(5).toLowerCase()));

function draw({ grid }, score) {
  pen.fillStyle = "#101820";
  pen.fillRect(0, 0, 400, 320);
  grid.forEach((row, y) => row.forEach(({ colour }, x) => {
    if (!colour) return;
    pen.fillStyle = colour;
    pen.fill(new Path2D(`M${20 * x + 1} ${20 * y + 10}a9 9 0 1 0 18 0a9 9 0 1 0 -18 0`));
  }));
  status.textContent = `Score: ${score}`;
}

async function showTable() {
  const { week } = await board.table();
  list.replaceChildren(...week.map(({ name, best }) => Object.assign(document.createElement("li"), { textContent: `${name}: ${best ?? "-"}` })));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  form.inert = true;
  pressed.length = 0;
  status.textContent = await board.play({ name: form.player.value, draw, move: () => pressed.shift() })
    .then(({ score, ending }) => `Score: ${score} (${ending})`, (error) => error.message);
  form.inert = false;
  await showTable();
});
await showTable();
