// The river scene: figures that board, a boat that crosses.
//
// A figure has a button at each spot (each place, and the boat), which shows while it is there.
// It stands for one passenger or, in a large cast, for all of a kind.

class Scene {
  constructor(game, player) {
    this.game = game;
    this.player = player;
    this.tables = game.tables;
    this.boat = find(".boat");
    this.places = findAll(".place");
    this.spots = [...this.places, this.boat];
    this.afloat = this.places.length; // the boat's number among the spots
    this.loadNumbers = new Map(this.tables.loads.map((load, number) => [String(load.aboard), number]));

    const buttons = this.spots.map((spot) => findAll(".figure", spot));
    this.figures = buttons[0].map((first, at) => ({
      kind: Number(first.dataset.kind),
      stacked: first.classList.contains("stack"),
      buttons: buttons.map((atSpot) => atSpot[at]),
      counts: this.spots.map(() => 0n),
    }));
    this.populate(this.groups);
    this.listen();
  }

  listen() {
    for (const figure of this.figures) {
      figure.buttons.forEach((button, spot) => {
        button.onclick = (event) => {
          event.stopPropagation();
          this.player.act(() => this.pick(figure, spot));
        };
      });
    }
    const cross = (choose) => this.player.act(() => this.cross(choose()));
    findAll(".cross").forEach((button, place) => {
      button.onclick = this.places[place].onclick = () => cross(() => place);
    });
    find(".hull").onclick = () => cross(() => (this.routes.length === 1 ? this.routes[0] : undefined));
    find(".scene").onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "ArrowRight") cross(() => this.routes.find((place) => place > this.moored));
      else if (event.key === "ArrowLeft") cross(() => this.routes.findLast((place) => place < this.moored));
      else return;
      event.preventDefault();
    };
  }

  /** How many of each kind the game's state has at each place. */
  get groups() {
    const [, ...groups] = this.tables.states[this.game.state];
    return groups.map((group) => this.tables.groups[group].map(BigInt));
  }

  get routes() {
    return this.tables.places[this.moored].routes;
  }

  /** The number of the load that is in the boat. */
  get load() {
    const aboard = this.census(this.afloat).flatMap((count, kind) => (count ? [[kind, count]] : []));
    return this.loadNumbers.get(String(aboard));
  }

  /** How many of each kind stand at these spots. */
  census(...spots) {
    const counts = this.tables.kinds.map(() => 0n);
    for (const figure of this.figures) for (const spot of spots) counts[figure.kind] += figure.counts[spot];
    return counts;
  }

  who(...spots) {
    const { kinds, words } = this.tables;
    const named = this.census(...spots).flatMap((count, kind) =>
      count ? [count === 1n ? kinds[kind].one : kinds[kind].many.join(count)] : [],
    );
    return named.join(words.comma) || words.nobody;
  }

  // What the player does

  async pick(figure, spot) {
    const { loads, overloads, places, refusals, words } = this.tables;
    if (!figure.counts[spot]) return;
    if (spot !== this.afloat) {
      if (spot !== this.moored) return this.player.refuse(fill(words.elsewhere, places[this.moored]));
      const overload = overloads[loads[this.load].overloads][figure.kind];
      if (overload !== null) return this.player.refuse(refusals[overload].words.join(""));
    }
    const hops = [this.hop(figure, spot, spot === this.afloat ? this.moored : this.afloat, 1n)];
    this.player.tell(fill(words.aboard, { who: this.who(this.afloat) }));
    for (const button of findAll("#undo, #restart")) enable(button, true); // either empties the boat
    await this.redraw(hops);
  }

  async cross(place) {
    const { loads, places, refusals, words } = this.tables;
    if (place === undefined || place === this.moored) return;
    if (!this.routes.includes(place)) {
      const facts = { origin: places[this.moored].name, destination: places[place].name };
      return this.player.refuse(fill(words.noRoute, facts));
    }
    const step = this.game.stepFor(this.load, place);
    if (step) return this.player.take(step);

    const refusal = refusals[loads[this.load].refusal] ?? this.game.refusalFor(this.load, place);
    const spot = refusal.place ?? this.afloat;
    this.player.refuse(refusal.words.join(spot === place ? this.who(place, this.afloat) : this.who(spot)));
    this.spots[spot].classList.add("marked");
    const nudge = Math.sign(place - this.moored) * 0.22;
    await tween(600, (part) => this.sailTo(this.moored + nudge * Math.sin(part * Math.PI)));
  }

  // What the player asks of every scene

  /** Put everyone where the game's state has them. */
  async show() {
    const [moored] = this.tables.states[this.game.state];
    const from = this.moored ?? moored;
    this.moored = moored;
    const hops = this.arrange([...this.groups, []]);
    const focused = document.activeElement;
    this.boat.classList.toggle("homeward", moored === this.places.length - 1);
    this.places.forEach((place, at) => place.classList.toggle("within-reach", this.routes.includes(at)));
    findAll(".cross").forEach((button, place) => {
      button.hidden = !this.routes.includes(place);
      button.classList.toggle("leftward", place < moored);
    });
    const sailing = tween(from === moored ? 0 : 300, (part) => this.sailTo(between(from, moored, part)));
    const drawing = this.redraw(hops);
    if (focused.hidden && focused.matches(".cross")) {
      (find(".figure:not([hidden])", this.places[moored]) ?? find("#undo")).focus({ preventScroll: true });
    }
    await Promise.all([sailing, drawing]);
  }

  /** Seat a move's passengers, ready to go. */
  async prepare(move) {
    const groups = this.places.map((_, place) => this.census(place));
    const aboard = [];
    groups[this.moored] = this.census(this.moored, this.afloat);
    for (const [kind, count] of this.tables.loads[move.what].aboard) {
      aboard[kind] = BigInt(count);
      groups[this.moored][kind] -= BigInt(count);
    }
    await this.redraw(this.arrange([...groups, aboard]));
  }

  async suggest(move) {
    findAll(".cross")[move.where].classList.add("suggested");
    await this.prepare(move);
  }

  async perform(move) {
    await this.prepare(move);
    await tween(850, (part) => this.sailTo(between(this.moored, move.where, part)));
    this.moored = move.where;
  }

  describe() {
    const { places, words } = this.tables;
    const groups = places.map((place, at) => fill(words.standing, { place: place.name, who: this.who(at) }));
    return [...groups, fill(words.moored, places[this.moored])].join(" ");
  }

  // Drawing

  /** Put the figures on the scene when the page opens. */
  populate(groups) {
    for (const { kind, stacked, counts } of this.figures) {
      for (const [place, group] of groups.entries()) {
        counts[place] = stacked || !group[kind] ? group[kind] : 1n;
        group[kind] -= counts[place];
        if (counts[place] && !stacked) break;
      }
    }
  }

  /** Move as few figures as will give each spot its group. */
  arrange(groups) {
    const surplus = groups.map((group, spot) => this.census(spot).map((n, kind) => n - (group[kind] ?? 0n)));
    const hops = [];
    for (const figure of this.figures) {
      const { kind, counts } = figure;
      for (;;) {
        const from = counts.findLastIndex((count, spot) => count && surplus[spot][kind] > 0n);
        if (from < 0) break;
        const to = surplus.findIndex((atSpot) => atSpot[kind] < 0n);
        const count = [counts[from], surplus[from][kind], -surplus[to][kind]].reduce((a, b) => (a < b ? a : b));
        surplus[from][kind] -= count;
        surplus[to][kind] += count;
        hops.push(this.hop(figure, from, to, count));
      }
    }
    return hops;
  }

  hop(figure, from, to, count) {
    figure.counts[from] -= count;
    figure.counts[to] += count;
    return { figure, from, to, start: figure.buttons[from].getBoundingClientRect() };
  }

  /** Show each figure where it now is, and let those that moved hop there. */
  async redraw(hops) {
    const focused = document.activeElement;
    for (const { stacked, buttons, counts } of this.figures) {
      buttons.forEach((button, spot) => {
        button.hidden = !counts[spot];
        if (stacked) find(".count", button).textContent = `×${counts[spot]}`;
      });
    }
    const flights = hops.map(({ figure, from, to, start }) => {
      const button = figure.buttons[to];
      if (focused === figure.buttons[from] && focused.hidden) button.focus({ preventScroll: true });
      const end = button.getBoundingClientRect();
      return { button, x: start.left - end.left, y: start.top - end.top };
    });
    await tween(flights.length ? 320 : 0, (part) => {
      const jump = 80 * part * (1 - part);
      for (const { button, x, y } of flights) {
        button.style.translate = `${between(x, 0, part)}px ${between(y, 0, part) - jump}px`;
      }
    });
  }

  /** `position` counts places, and lies between two while the boat is under way. */
  sailTo(position) {
    const along = position / (this.places.length - 1);
    const scene = find(".scene");
    this.boat.style.setProperty("--along", along);
    scene.scrollLeft = along * (scene.scrollWidth - scene.clientWidth); // many islands outgrow a phone
  }
}
