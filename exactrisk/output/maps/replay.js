// A game on the map. Frame 0 is the deal, and each later frame has one move and what it changed.

const FOG = "#c9c9c9", SPEEDS = { slow: 2000, steady: 900, fast: 150 }; // milliseconds for a move
const MOST_NOTES = 4;
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count == 1 ? one : many}`;
const unitsIn = (cell) => cell.stacks.reduce((sum, [, units]) => sum + units, 0);
const numberOn = (cell) => (cell.marching ? `${cell.marching}v` : "") + unitsIn(cell);

class Player {
  at = 0; viewer = -1; timer = null; delay = SPEEDS.steady;
  onmove = () => {};

  constructor(map, game) {
    Object.assign(this, game, { map, last: game.frames.length - 1 });
    this.index();
    this.hidden = this.frames[0].fog.map(([hidden]) => new Set(hidden));
    map.describe = (t) => this.isSeen(t) ? this.told(this.cells[t]) : "out of sight";
    this.story = html("div", { class: "story", "aria-live": "polite" });
    this.key = html("div", { class: "key seats" });
    this.chart = html("div");
    this.slider = html("input", { type: "range", max: this.last, value: 0, "aria-label": "Move", oninput: (event) => this.stop(+event.target.value) });
    this.playing = button("Play", "Play or pause (space)", () => this.toggle());
    this.follows = html("input", { type: "checkbox", checked: "" });
    const viewers = ["everyone", ...this.seats.map((seat) => seat.name)];
    const fog = this.hidden.length ? [choice("Seen by", viewers, (n) => { this.viewer = n - 1; this.drawChart(); this.draw(); })] : [];
    const controls = [
      button("«Turn", "Previous turn (Shift and left arrow)", () => this.turn(-1)),
      button("‹Move", "Previous move (left arrow)", () => this.stop(this.at - 1)), this.playing,
      button("Move›", "Next move (right arrow)", () => this.stop(this.at + 1)),
      button("Turn»", "Next turn (Shift and right arrow)", () => this.turn(1)),
      choice("Speed", Object.keys(SPEEDS), (n) => { this.delay = Object.values(SPEEDS)[n]; }),
      html("label", {}, this.follows, "Follow the move"),
    ];
    controls.push(html("span", { class: "small" }, "Chances are solved in floats."));
    controls[5].lastChild.value = "steady";
    this.parts = this.last
      ? [this.story, html("div", { class: "chart" }, this.chart, this.slider), html("div", { class: "row" }, ...controls, ...fog, map.finder())]
      : [html("div", { class: "row" }, ...fog, map.finder())];
    this.keys = {
      ArrowRight: (event) => event.shiftKey ? this.turn(1) : this.stop(this.at + 1),
      ArrowLeft: (event) => event.shiftKey ? this.turn(-1) : this.stop(this.at - 1),
      Home: () => this.stop(0), End: () => this.stop(this.last), " ": () => this.toggle(),
    };
    this.drawChart();
    this.draw();
  }

  // One pass gives each frame what undoes it, and each seat's territories and units.
  index() {
    const cells = [], totals = this.seats.map(() => [0, 0]);
    const count = (cell, by) => {
      for (const [seat, units] of cell.stacks) if (seat >= 0) { totals[seat][0] += by; totals[seat][1] += by * units; }
      totals[cell.by][1] += by * cell.marching;
    };
    this.frames.forEach((frame, n) => {
      frame.undo = frame.cells.map(([t]) => [t, cells[t]]);
      for (const [t, cell] of frame.cells) { if (cells[t]) count(cells[t], -1); count(cells[t] = cell, 1); }
      frame.totals = totals.map((each) => [...each]);
      frame.seats ??= this.frames[n - 1].seats;
      frame.fogs = frame.fog?.map(([, kind]) => kind) ?? this.frames[n - 1].fogs;
    });
    this.cells = this.frames[0].cells.map(([, cell]) => cell);
  }

  go(to) {
    const pass = (frame, cells) => {
      for (const [t, cell] of cells) this.cells[t] = cell;
      frame.fog?.forEach(([changed], seat) => changed.forEach((t) => this.hidden[seat].delete(t) || this.hidden[seat].add(t)));
    };
    to = clamp(to, 0, this.last);
    while (this.at < to) { const frame = this.frames[++this.at]; pass(frame, frame.cells); }
    while (this.at > to) { const frame = this.frames[this.at--]; pass(frame, frame.undo); }
    this.draw();
    this.onmove(to);
  }

  stop(to = this.at) {
    this.timer = clearTimeout(this.timer);
    this.playing.textContent = "Play";
    this.go(to);
  }

  toggle() {
    if (this.timer) return this.stop();
    const tick = (to) => {
      if (to >= this.last || !this.map.node.isConnected) return this.stop(to);
      this.go(to);
      this.timer = setTimeout(() => tick(this.at + 1), this.delay);
    };
    this.playing.textContent = "Pause";
    tick(this.at == this.last ? 0 : this.at + 1);
  }

  // Go to the end of the next turn, or of the one before.
  turn(by) {
    let to = this.at + by;
    while (to > 0 && to < this.last && this.frames[to].turn == this.frames[to + 1].turn) to += by;
    this.stop(to);
  }

  isSeen(t) { return !this.hidden[this.viewer]?.has(t); }
  isKnown(seat) { return this.viewer < 0 || this.seats[seat].team == this.seats[this.viewer].team; }
  told(cell) {
    const holders = cell.stacks.map(([seat]) => this.seats[seat]?.name ?? "neutral").join(" and ");
    return `${cell.army || unitsIn(cell)} (${holders})${cell.marching ? ` with ${cell.marching} attacking` : ""}`;
  }

  draw() {
    const frame = this.frames[this.at], mover = this.seats[frame.seat];
    const flagged = frame.seats.flatMap((each) => each.slice(2));
    this.cells.forEach((cell, t) => {
      this.map.places[t].node.classList.toggle("flagged", flagged.includes(t) && this.isSeen(t));
      const showsOwner = this.isSeen(t) || frame.fogs[this.viewer] == "light";
      this.map.paint(t, showsOwner ? this.seats[cell.stacks[0][0]]?.colour : FOG, this.isSeen(t) ? numberOn(cell) : "?");
    });
    const before = new Map(this.at ? frame.undo : []), places = frame.places.filter((t) => this.isSeen(t));
    const shown = [...new Set([...places, ...[...before.keys()].filter((t) => this.isSeen(t))])];
    const change = (t, words) => [before.get(t) ?? this.cells[t], this.cells[t]].map(words).join(" → ");
    const notes = shown.map((t, n) => [t, n < MOST_NOTES ? change(t, numberOn) : null]);
    if (this.follows.checked) this.map.reveal(places);
    this.map.mark(places, new Map(notes), mover?.colour);

    const isOpen = !mover || this.isKnown(frame.seat) || frame.public == "wholly" || (places.length && places.length == frame.places.length);
    const what = isOpen || frame.public ? frame.what : `moves ${places.length ? "partly " : ""}out of sight`;
    const armies = shown.slice(0, MOST_NOTES).map((t) => `${this.map.places[t].name}: ${change(t, (cell) => this.told(cell))}.`);
    this.story.style.borderColor = mover?.colour ?? "";
    this.story.replaceChildren(
      html("b", {}, `${mover ? `${mover.name} ` : ""}${what}${isOpen && frame.result ? `: ${frame.result}` : ""}.`),
      html("div", {}, [isOpen && frame.odds, ...armies].filter(Boolean).join(" ")));
    this.slider.value = this.at;
    const when = `Round ${frame.round}` + (this.last ? `, move ${this.at.toLocaleString("en")} of ${this.last.toLocaleString("en")}` : "");
    this.key.replaceChildren(html("b", {}, when), ...this.seats.map((_, seat) => this.standing(frame, seat)));
  }

  standing(frame, seat) {
    const [held, units] = frame.totals[seat], [cards, points, marker, capital] = frame.seats[seat];
    const named = (label, t) => t >= 0 && this.isSeen(t) && `${label} ${this.map.places[t].name}`;
    const facts = [
      ...(this.isKnown(seat) ? [counted(held, "territory", "territories"), counted(units, "unit")] : []),
      cards && counted(cards, "card"), this.scored && counted(points, "point"), named("marker on", marker), named("capital", capital),
    ].filter(Boolean).join(", ");
    const isOut = frame.round && !held && !units, { name, colour } = this.seats[seat];
    return made(swatch(colour, isOut || !facts ? name : `${name}: ${facts}`), { class: isOut ? "out" : null }, []);
  }

  // Each seat's territories, move by move. The slider lies over it, so a click on it goes to that move.
  drawChart() {
    const { frames, last } = this, shown = this.seats.map((_, seat) => seat).filter((seat) => this.isKnown(seat));
    const most = frames.reduce((top, frame) => Math.max(top, ...shown.map((seat) => frame.totals[seat][0])), 1);
    const lines = shown.map((seat) => svg("path", {
      stroke: this.seats[seat].colour,
      d: "M" + frames.map((frame, n) => `${n},${most - frame.totals[seat][0]}`).join(" "),
    }));
    const ticks = [html("span", { style: "left:0" }, "Territories held")];
    let next = 0.27 * last;
    frames.forEach((frame, n) => {
      if (n < next || n > 0.87 * last || frame.round == frames[n - 1]?.round) return;
      ticks.push(html("span", { style: `left:${100 * n / last}%` }, `round ${frame.round}`));
      next = n + 0.15 * last;
    });
    const viewBox = `0 ${-0.35 * most} ${last} ${1.4 * most}`;
    this.chart.replaceChildren(...ticks, svg("svg", { viewBox, preserveAspectRatio: "none" }, ...lines));
  }
}
