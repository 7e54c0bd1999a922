// The jug scene: choose a source, then a target, and the one tips into the other.
//
// Vessels are numbered: the jugs in order, then the tap and the drain.

const STEEPEST = 1.52; // radians; a jug on its side would have no depth to draw

class Scene {
  constructor(game, player) {
    this.game = game;
    this.player = player;
    this.tables = game.tables;
    this.jugs = findAll(".jug");
    this.vessels = [...this.jugs, ...findAll(".tap"), ...findAll(".drain")];
    this.stream = find(".stream");
    this.source = null;
    this.vessels.forEach((vessel, at) => (vessel.onclick = () => player.act(() => this.pick(at))));
    find(".scene").onkeydown = (event) => {
      if (event.key === "Escape" && this.source !== null) player.act(() => this.pick(this.source));
    };
  }

  // What the player does

  async pick(vessel) {
    const { vessels, words } = this.tables;
    const source = this.source;
    this.choose(source === null ? vessel : null);
    if (source === null) return this.player.tell(fill(words.chosen, { source: vessels[vessel] }));
    if (source === vessel) return this.player.tell(words.howToPlay);
    const step = this.game.stepFor(source, vessel);
    if (step) return this.player.take(step);
    this.player.refuse(this.game.refusalFor(source, vessel).words.join(""));
  }

  choose(source) {
    this.source = source;
    this.vessels.forEach((vessel, at) => vessel.setAttribute("aria-pressed", at === source));
  }

  // What the player asks of every scene

  async show() {
    this.choose(null);
    const levels = this.tables.states[this.game.state];
    const before = this.depths;
    const after = (this.depths = this.depthsIn(this.game.state));
    this.jugs.forEach((jug, at) => (find(".level", jug).textContent = levels[at]));
    const changed = before && String(before) !== String(after);
    await tween(changed ? 300 : 0, (part) =>
      after.forEach((depth, at) => this.draw(at, between(before?.[at] ?? depth, depth, part))),
    );
  }

  async suggest(move) {
    this.choose(move.what);
    this.vessels[move.where].classList.add("suggested");
  }

  async perform({ what: source, where: target }) {
    this.choose(null);
    const before = this.depths;
    const after = (this.depths = this.depthsIn(this.game.state));
    const depthOf = (jug, part) => between(before[jug], after[jug], part);
    const isJug = (vessel) => vessel < this.jugs.length;
    const [from, to] = [source, target].map((at) => find(".body", this.vessels[at]).getBoundingClientRect());
    const { spout, journey, side } = isJug(source) ? overTarget(from, to) : underTap(from, to);
    const body = find(".body", this.vessels[isJug(source) ? source : target]);

    const hold = (carried, poured) => {
      body.style.translate = `${journey.x * carried}px ${journey.y * carried}px`;
      if (isJug(target)) this.draw(target, depthOf(target, poured));
      if (!isJug(source)) return;
      const [depth, width] = [depthOf(source, poured), from.width / from.height];
      const tilt = carried * spillingAngle(depth, width);
      this.draw(source, depthAtWall(depth, width, tilt), side ? tilt : -tilt);
    };

    const corner = this.stream.parentElement.getBoundingClientRect();
    const fall = (isJug(target) ? to.bottom - 4 : to.top + to.height / 3) - spout.y;
    this.stream.style.translate = `${spout.x - corner.left}px ${spout.y - corner.top}px`;
    body.style.cssText = `--side: ${side}; z-index: 2`;
    await tween(420, (part) => hold(part, 0));
    await tween(750, (part) => {
      hold(1, part);
      this.stream.style.height = part < 1 ? `${fall * Math.min(1, part * 20)}px` : 0;
    });
    await tween(380, (part) => hold(1 - part, 1));
    body.style.cssText = "";
  }

  describe() {
    const { states, vessels, words } = this.tables;
    return states[this.game.state].map((level, at) => fill(words.holding, { jug: vessels[at], level })).join(" ");
  }

  // Drawing

  /** How full each jug is, from 0 to 1. */
  depthsIn(state) {
    return this.tables.states[state].map((level, at) => Number(level) / Number(this.tables.sizes[at]) || 0);
  }

  draw(jug, depth, tilt = 0) {
    this.jugs[jug].style.setProperty("--depth", depth);
    this.jugs[jug].style.setProperty("--tilt", `${tilt}rad`);
  }
}

// Where the water falls from, and how far a jug is carried for it. Side 1 pours to the right.

function overTarget(jug, target) {
  const side = jug.left < target.left ? 1 : 0;
  const spout = { x: target.left + target.width * (side ? 0.25 : 0.75), y: Math.min(jug.top, target.top) - 22 };
  return { spout, side, journey: { x: spout.x - (side ? jug.right : jug.left), y: spout.y - jug.top } };
}

function underTap(tap, jug) {
  const spout = { x: tap.left + 0.78 * tap.width, y: tap.bottom - 2 };
  return { spout, side: 0, journey: { x: spout.x - jug.left - jug.width / 2, y: 0 } };
}

// Water stays level in a tilted jug and keeps its area. Depths and the width are in jug heights.

function spillingAngle(depth, width) {
  return Math.min(STEEPEST, Math.atan(depth > 0.5 ? (2 * (1 - depth)) / width : 1 / (2 * depth * width)));
}

function depthAtWall(depth, width, tilt) {
  const rise = width * Math.tan(tilt);
  return depth > rise / 2 ? depth + rise / 2 : Math.sqrt(2 * depth * rise);
}
