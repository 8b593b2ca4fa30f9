// A client of meeplesim's protocol. It knows no rule: the server lists the legal steps, and draws
// the position. The page sets `settings` before this.

const SVG = "http://www.w3.org/2000/svg";
const ORDINALS = ["1st", "2nd", "3rd", "4th"];
const DEGREES = { north: 0, east: 90, south: 180, west: 270 };

// For each game: the piece of the picture that a step is clicked on, by the step's verb.
// A step without one gets a button.
const PIECES = {
  "cave-vs-cave": {
    take: step => `tile ${step.tile}`,
    furnish: step => `room ${step.room}`,
    dig: step => `cell ${seat} ${step.cell}`,
    place: step => `cell ${seat} ${step.cell}`,
    wall: step => `wall ${seat} ${step.edge}`,
    raze: step => `wall ${seat} ${step.edge}`,
  },
  "carpe-diem": {
    take: step => `space ${step.name.split(" ")[1]}`,
    "take side": step => `side ${step.number}`,
    place: step => `cell ${seat} ${step.cell}`,
    score: step => `spot ${[...step.cells].sort().join("-")}`,
  },
}[settings.game];

const element = id => document.getElementById(id);
const token = new URLSearchParams(location.search).get("token");
const phone = matchMedia("(max-width: 700px)");
const laptop = matchMedia("(min-width: 1200px)");
// These steps give something up, so their buttons come last.
const ENDING = ["convert", "stop", "end turn", "pass"];
let seat = settings.seat;
let steps = [];
let requests = 0;
// The number of steps that the position on show has had. Another tab may have played on since.
let shownAfter = 0;
// The drawing of each named piece, as it was last shown.
let drawn = null;

async function call(method, params = {}) {
  const request = { jsonrpc: "2.0", id: ++requests, method, params: { id: settings.id, ...params } };
  const response = await fetch("/rpc", {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("meeplesim has stopped. `meeplesim play --web --resume FILE` goes on.");
  });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if (reply.error) throw new Error(reply.error.message, { cause: reply.error.code });
  return reply.result;
}

// Only one thing is under way at a time, so that a double click plays no second step.
async function whenIdle(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  element("message").textContent = "";
  try {
    await work();
  } catch (error) {
    element("message").textContent = error.message;
  }
  document.body.ariaBusy = "false";
}

async function refresh() {
  const status = await call("status");
  // The server has played all that is not a person's choice, so the mover is a person.
  seat = status.current_player ?? seat;
  const [picture, turns, legal] = await Promise.all([
    call("picture", { seat, format: "svg", narrow: phone.matches, columns: laptop.matches }),
    call("turns", { seat }),
    call("steps", { seat, words: true }),
  ]);
  steps = legal.toSorted((one, other) => ENDING.indexOf(one.verb) - ENDING.indexOf(other.verb));
  shownAfter = status.steps;
  const hadFocus = document.activeElement?.matches("#steps :focus-visible, .target:focus-visible");
  showPicture(picture);
  showSteps(steps.filter(step => !pieceOf(step)));
  showTurns(turns);
  element("hint").disabled = status.over;
  element("prompt").textContent = status.over ? outcomeOf(status) : `Your move, ${ORDINALS[seat]} seat.`;
  if (hadFocus) document.querySelector("#steps button, .target")?.focus();
  else revealTargets();
}

// The board is shown anew even after an error, since the step may have been played all the same.
const play = step =>
  whenIdle(() => call("apply", { seat, step: step.name, steps: shownAfter }).finally(refresh));

// The server refuses to take back what has turned something up, until the person has been asked.
function undo() {
  const TURNED_UP = 1;
  const askAndRepeat = error => {
    if (error.cause !== TURNED_UP) throw error;
    if (confirm(`${error.message} Undo anyway?`)) return call("undo", { steps: shownAfter, anyway: true });
  };
  whenIdle(() => call("undo", { steps: shownAfter }).catch(askAndRepeat).finally(refresh));
}

function outcomeOf({ scores, win_shares }) {
  const alone = scores.length === 1;
  const won = alone ? "You have met the goal." : "You win.";
  const lost = alone ? "You have missed the goal." : "You lose.";
  const verdict = win_shares[seat] === 1 ? won : win_shares[seat] > 0 ? "It is a draw." : lost;
  return `${verdict} Final ${alone ? "score" : "scores by seat"}: ${scores.join(", ")}.`;
}

const namedPieces = () => [...element("picture").querySelectorAll("[data-piece]")];

function pieceOf(step) {
  const name = PIECES[step.verb]?.(step);
  return namedPieces().find(piece => piece.dataset.piece === name);
}

function frame(piece, className) {
  const rect = document.createElementNS(SVG, "rect");
  const box = piece.dataset.box.split(" ");
  ["x", "y", "width", "height"].forEach((name, place) => rect.setAttribute(name, box[place]));
  rect.setAttribute("rx", 4);
  rect.setAttribute("class", className);
  piece.ownerSVGElement.append(rect);
  return rect;
}

function showPicture(picture) {
  // The server escapes all text in a picture.
  element("picture").innerHTML = picture;
  const now = new Map(namedPieces().map(piece => [piece.dataset.piece, piece.innerHTML]));
  for (const piece of namedPieces()) {
    const name = piece.dataset.piece;
    if (drawn && drawn.get(name) !== now.get(name)) frame(piece, "changed");
  }
  drawn = now;

  for (const [piece, choices] of Map.groupBy(steps, pieceOf)) {
    if (piece) addTarget(piece, choices);
  }
}

function addTarget(piece, choices) {
  const target = frame(piece, "target");
  target.choices = choices;
  target.tabIndex = 0;
  target.role = "button";
  target.ariaLabel = choices[0].words;
  const choose = () => (choices.length === 1 ? play(choices[0]) : askWhich(target));
  target.onclick = choose;
  target.onkeydown = event => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  };
}

// One piece can stand for several steps, such as a cell for each way to turn the tile.
function askWhich(target) {
  goBack();
  target.classList.add("chosen");
  showSteps(target.choices);
  element("steps").append(button("Back", goBack));
  element("steps").firstChild.focus();
}

function goBack() {
  const chosen = document.querySelector(".chosen");
  if (!chosen) return;
  chosen.classList.remove("chosen");
  showSteps(steps.filter(step => !pieceOf(step)));
  chosen.focus();
}

function button(words, onclick) {
  return Object.assign(document.createElement("button"), { textContent: words, onclick });
}

function showSteps(shown) {
  const buttons = shown.map(step => {
    const made = button(step.words, () => play(step));
    made.choices = [step];
    if (step.facing) {
      made.ariaLabel = `${step.words}, facing ${step.facing}`;
      made.replaceChildren(turnedTile(step.facing));
    }
    return made;
  });
  element("steps").replaceChildren(...buttons);
}

function turnedTile(facing) {
  const tile = namedPieces().find(piece => piece.dataset.piece === "to place");
  const [, , width, height] = tile.dataset.box.split(" ");
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.innerHTML = tile.innerHTML;
  svg.style.rotate = `${DEGREES[facing]}deg`;
  return svg;
}

// On a small screen, what can be clicked may lie out of sight.
function revealTargets() {
  document.querySelector(".target")?.scrollIntoView({ block: "nearest" });
}

function showTurns(turns) {
  const items = turns.map((turn, number) => {
    const item = document.createElement("li");
    item.className = "turn";
    item.style.borderColor = settings.colours[turn.seat];
    const who = document.createElement("strong");
    who.textContent = `${number + 1}. ${ORDINALS[turn.seat]} seat: `;
    item.append(who);
    for (const { words, gains } of turn.steps.filter(step => !step.only_announces)) {
      item.append(gains.length ? `${words} (${gains.join("; ")}). ` : `${words}. `);
    }
    const points = Object.entries(turn.points).map(([from, by]) => `${by > 0 ? "+" : ""}${by} ${from}`);
    if (points.length) item.append(`VP: ${points.join(", ")}.`);
    return item;
  });
  element("turns").replaceChildren(...items.reverse());
}

async function showHint() {
  const [name] = await call("hint", { seat });
  const step = steps.find(each => each.name === name);
  element("message").textContent = `Hint: ${step.words}.`;
  const withStep = selector => [...document.querySelectorAll(selector)].find(it => it.choices?.includes(step));
  goBack();
  const target = withStep(".target");
  if (target?.choices.length > 1) askWhich(target);
  for (const control of [target, withStep("#steps button")].filter(Boolean)) {
    control.classList.add("hinted");
    control.focus();
  }
}

element("hint").onclick = () => whenIdle(showHint);
element("undo").onclick = undo;
phone.onchange = laptop.onchange = () => whenIdle(() => ((drawn = null), refresh()));
document.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") goBack();
  if (event.key.toLowerCase() === "h") element("hint").click();
  if (event.key.toLowerCase() === "u") element("undo").click();
};
whenIdle(refresh);
