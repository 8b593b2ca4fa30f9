// Plays one game of every kind and size, all at once, over one `meeplesim serve`.
// Usage: node examples/client.mjs [COMMAND...]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [command, ...args] = process.argv.length > 2 ? process.argv.slice(2) : ["meeplesim", "serve"];
const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });

// Replies come in the order of the requests, so a queue is enough to match them.
const waiting = [];
let nextId = 1;
let finished = false;

function call(method, params = {}) {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: nextId++, method, params }) + "\n");
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

function fail(message) {
  console.error(message);
  process.exit(1); // This closes the server's stdin, which stops it too.
}

createInterface({ input: server.stdout }).on("line", (line) => {
  const { result, error } = JSON.parse(line);
  const { resolve, reject } = waiting.shift();
  if (error) reject(new Error(error.message));
  else resolve(result);
});

// Without these, a server that is missing or dies would leave calls unanswered.
server.on("error", (error) => fail(`cannot start ${command}: ${error.message}`));
server.on("close", (code, signal) => {
  if (!finished) fail(`the server stopped early (${signal ?? `exit code ${code}`})`);
});
server.stdin.on("error", () => {}); // A broken pipe is reported by "close", with its cause.

async function pickAtRandom(id, seat) {
  const steps = await call("steps", { id, seat });
  return steps[Math.floor(Math.random() * steps.length)];
}

async function play(game, players) {
  let status = await call("new", { game, players });
  const { id } = status;
  while (!status.over) {
    // A turn is several steps, so the seats do not simply alternate.
    const seat = status.current_player;
    const step = seat === 0 ? await pickAtRandom(id, seat) : await call("choose", { id, seat });
    // `choose` only suggests a step, so it needs `apply` as well.
    status = await call("apply", { id, seat, step: step.action });
  }
  console.log(`${game}, players: ${players}, scores: ${status.scores.join(" ")}`);
  await call("close", { id }); // The server keeps even a finished game until told.
}

try {
  const { games } = await call("hello");
  await Promise.all(
    Object.entries(games).flatMap(([game, counts]) => counts.map((players) => play(game, players))),
  );
  finished = true;
  server.stdin.end();
} catch (error) {
  fail(error.message);
}
