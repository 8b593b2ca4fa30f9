// The page sets `data` before this. The slider holds the number of the turn that is shown.
const element = id => document.getElementById(id);
const slider = element("turn");
const turns = [...element("turns").children];
const phone = matchMedia("(max-width: 700px)");

function draw(picture) {
  const pieces = picture.pieces.map(
    ([drawing, x, y]) => `<g transform="translate(${x} ${y})">${data.drawings[drawing]}</g>`
  );
  const marks = picture.changed.map(
    ([x, y, width, height]) =>
      `<rect class="changed" x="${x}" y="${y}" width="${width}" height="${height}" rx="4"/>`
  );
  element("picture").setAttribute("viewBox", `0 0 ${picture.size.join(" ")}`);
  element("picture").innerHTML = pieces.join("") + marks.join("");
}

function show(wanted) {
  // The browser keeps the slider within its ends.
  slider.valueAsNumber = wanted;
  const number = slider.valueAsNumber;
  draw(data.pictures[phone.matches ? "narrow" : "wide"][number]);
  element("outcome").hidden = number < turns.length - 1;
  for (const end of ["x1", "x2"]) element("cursor").setAttribute(end, data.cursor[number]);

  const turn = turns[number];
  turns.forEach(each => each.removeAttribute("aria-current"));
  const told = document.createElement("div");
  told.className = "turn";
  told.style.borderColor = turn.style.borderColor;
  const [heading, ...rest] = turn.cloneNode(true).children;
  told.append(heading.textContent, ...rest);
  element("told").replaceChildren(told);
  turn.setAttribute("aria-current", "step");
  element("turns").scrollTop = turn.offsetTop - element("turns").clientHeight / 3;
}

const move = change => show(slider.valueAsNumber + change);

function showNextStar() {
  const starred = turns.flatMap((turn, number) => (turn.matches(".starred") ? [number] : []));
  show(starred.find(number => number > slider.valueAsNumber) ?? starred[0]);
}

element("back").onclick = () => move(-1);
element("next").onclick = () => move(1);
element("star")?.addEventListener("click", showNextStar);
turns.forEach((turn, number) => (turn.onclick = () => show(number)));
slider.oninput = phone.onchange = () => move(0);
document.onkeydown = event => {
  // A slider that has the focus follows the arrow keys by itself.
  if (event.target === slider || event.altKey) return;
  if (event.key === "ArrowLeft") move(-1);
  if (event.key === "ArrowRight") move(1);
};
show(data.opensAt);
