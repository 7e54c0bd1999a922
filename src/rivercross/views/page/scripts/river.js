// The river scene: figures that board, a boat that crosses. On a bridge, the "boat" is whoever has the torch.

const DROP_MARGIN = 24; // pixels round the boat in which a dragged figure counts as aboard

class Scene {
  constructor(game, player) {
    this.game = game;
    this.player = player;
    this.tables = game.tables;
    this.boat = find(".boat");
    this.places = findAll(".place");
    this.afloat = this.places.length; // the boat's number among the spots
    [this.moored] = this.tables.states[game.state];
    this.loadNumbers = new Map(this.tables.loads.map((load, number) => [String(load.aboard), number]));
    this.figures = new Figures([...this.places, this.boat], this.groups);
    this.shifted = false; // whether the last click has put something else under the pointer
    this.listenToFigures();
    this.listenForCrossings();
    keepFitted(this.figures.all.length, () => this.sail(this.moored, this.moored, 1));
  }

  listenToFigures() {
    for (const figure of this.figures.all) {
      figure.buttons.forEach((button, spot) => {
        const click = () => {
          this.shifted = spot === this.afloat && figure.counts[spot] === 1n;
          return this.player.act(() => this.pick(figure, spot));
        };
        const drop = (pointer) => this.player.act(() => this.drop(figure, spot, pointer));
        draggable(button, find(".picture", button), { click, drop });
      });
    }
  }

  /** The destination is settled at the click, so one more click on a boat under way asks for nothing new. */
  listenForCrossings() {
    const cross = (place) => {
      this.shifted = place !== this.moored;
      this.player.act(() => this.cross(place));
    };
    findAll(".cross").forEach((button, place) => {
      this.player.usable.set(button, () => !this.game.over);
      button.onclick = () => cross(place);
      this.places[place].onclick = (event) => event.target.closest(".figure") || cross(place);
    });
    find(".hull").onclick = () => {
      if (this.routes.length === 1) cross(this.routes[0]);
      else this.player.act(() => this.player.tell(this.tables.words.whereTo));
    };

    // The rest of a double click would land on whoever has come under the pointer.
    const dropRepeat = (event) => {
      this.shifted &&= event.detail > 1;
      if (this.shifted) event.stopPropagation();
    };
    find("main").addEventListener("click", dropRepeat, { capture: true });

    document.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select, textarea, dialog")) return;
      const next = {
        ArrowRight: () => this.routes.find((place) => place > this.moored),
        ArrowLeft: () => this.routes.findLast((place) => place < this.moored),
      }[event.key];
      if (!next) return;
      event.preventDefault();
      if (!event.repeat) this.player.act(() => this.cross(next() ?? this.moored));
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
    const aboard = this.figures.at(this.afloat).flatMap((count, kind) => (count ? [[kind, count]] : []));
    return this.loadNumbers.get(String(aboard));
  }

  who(spot) {
    const { kinds, words } = this.tables;
    const named = this.figures.at(spot).flatMap((count, kind) => (count ? [counted(kinds[kind], count)] : []));
    const last = named.pop() ?? words.nobody;
    return named.length ? named.join(words.comma) + words.and + last : last;
  }

  // What the player does

  /** Board, or step off. Returns true if that is allowed. */
  async pick(figure, spot) {
    const { loads, overloads, places, refusals, words } = this.tables;
    if (!figure.counts[spot]) return;
    if (spot !== this.afloat) {
      if (spot !== this.moored) return this.player.refuse(fill(words.elsewhere, places[this.moored]));
      const overload = overloads[loads[this.load].overloads][figure.kind];
      if (overload !== null) return this.player.refuse(refusals[overload].text);
    }
    const moving = this.figures.move(figure, spot, spot === this.afloat ? this.moored : this.afloat);
    if (this.preparing) this.player.tell(fill(words.aboard, { who: this.who(this.afloat) }));
    else this.player.tell(...this.player.standing());
    await moving;
    return true;
  }

  /** A figure that is dragged to another place crosses to it, with whoever is in the boat. */
  async drop(figure, spot, pointer) {
    const aboard = spot === this.afloat;
    const atBoat = isNear(pointer, this.boat, DROP_MARGIN);
    const place = this.places.findIndex((land) => isNear(pointer, land, 0));
    if (!atBoat && place >= 0 && place !== this.moored) {
      const seated = aboard || (await this.pick(figure, spot));
      if (!seated) return;
      lift(find(".picture", figure.buttons[spot]), 0, 0);
      await this.cross(place);
    } else if (atBoat !== aboard) {
      await this.pick(figure, spot);
    } else {
      this.player.tell(this.tables.words.howToPlay);
    }
  }

  async cross(place) {
    const { loads, places, refusals } = this.tables;
    const from = this.moored;
    if (place === from) return;
    if (!this.routes.includes(place)) return this.player.refuse(refusals[places[from].noRoute[place]].text);
    const step = this.game.stepFor(this.load, place);
    if (step) return this.player.take(step);

    const refusal = refusals[loads[this.load].refusal] ?? this.game.refusalFor(this.load, place);
    const spot = refusal.place ?? this.afloat;
    this.player.refuse(refusal.text);
    this.figures.blame(refusal.culprits, spot === place ? [place, this.afloat] : [spot]);
    await tween(600, (part) => this.sail(from, place, 0.22 * Math.sin(part * Math.PI)));
  }

  // What the player asks of every scene

  /** Whether a move is begun but not made. */
  get preparing() {
    return this.figures.at(this.afloat).some(Boolean);
  }

  /** Put everyone where the game's state has them. */
  async show() {
    const from = this.moored;
    const [moored] = this.tables.states[this.game.state];
    const focused = document.activeElement;
    this.moored = moored;
    this.places.forEach((place, at) => place.classList.toggle("within-reach", this.routes.includes(at)));
    findAll(".cross").forEach((button, place) => {
      button.hidden = !this.routes.includes(place);
      button.classList.toggle("leftward", place < moored);
    });
    const hopping = this.figures.arrange([...this.groups, []]);
    this.boat.classList.toggle("homeward", moored === this.places.length - 1);
    if (focused.hidden && focused.matches(".cross")) {
      (find(".figure:not([hidden])", this.places[moored]) ?? find("#undo")).focus();
    }
    await Promise.all([hopping, tween(from === moored ? 0 : 300, (part) => this.sail(from, moored, part))]);
  }

  async suggest(move) {
    findAll(".cross")[move.where].classList.add("suggested");
    await this.seat(move);
  }

  async perform(move) {
    await this.seat(move);
    await tween(850, (part) => this.sail(this.moored, move.where, part));
    this.moored = move.where;
  }

  describe() {
    const { places, words } = this.tables;
    const groups = places.map((place, at) => fill(words.standing, { place: place.name, who: this.who(at) }));
    return [...groups, fill(words.moored, places[this.moored])].join(" ");
  }

  // Drawing

  /** Seat a move's passengers, ready to go. */
  seat(move) {
    const groups = this.places.map((_, place) => this.figures.at(place));
    const aboard = [];
    groups[this.moored] = this.figures.at(this.moored, this.afloat);
    for (const [kind, count] of this.tables.loads[move.what].aboard) {
      aboard[kind] = BigInt(count);
      groups[this.moored][kind] -= BigInt(count);
    }
    return this.figures.arrange([...groups, aboard]);
  }

  /** Draw the boat this part of the way between two places. */
  sail(from, to, part) {
    const along = between(this.mooring(from), this.mooring(to), part);
    const scene = find(".scene");
    this.boat.style.setProperty("--along", along);
    scene.scrollLeft = along * (scene.scrollWidth - scene.clientWidth); // many islands outgrow a phone
  }

  /** Where the boat lies at a place, from 0 to 1 along its lane: as near to the place's middle as it can get. */
  mooring(place) {
    const [land, lane, boat] = [this.places[place], find(".lane"), this.boat].map((part) =>
      part.getBoundingClientRect(),
    );
    const along = (land.left + (land.width - boat.width) / 2 - lane.left) / (lane.width - boat.width);
    return Math.max(0, Math.min(1, along));
  }
}
