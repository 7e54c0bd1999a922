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
    this.hinted = null;
    this.drawn = game.state; // the state that the jugs show
    this.vessels.forEach((vessel, at) => (vessel.onclick = () => player.act(() => this.pick(at))));
    document.onkeydown = (event) => {
      if (event.key === "Escape" && this.preparing) player.interrupt(() => player.refresh());
    };
    keepFitted(1);
  }

  // What the player does

  async pick(vessel) {
    const source = this.source;
    if (source === null) return this.pickSource(vessel);
    // A hint names the source, so a click on it must not put it down.
    if (source === vessel) return find(".suggested") || this.player.refresh();
    this.choose(null);
    const step = this.game.stepFor(source, vessel);
    if (step) return this.player.take(step);
    const { text, culprits } = this.game.refusalFor(source, vessel);
    this.player.refuse(text);
    for (const jug of culprits) this.jugs[jug].classList.add("at-fault");
  }

  /** The tables refuse a vessel that has nothing to give as a pour into itself. */
  pickSource(vessel) {
    const { jugs, words } = this.tables;
    const refusal = this.game.refusalFor(vessel, vessel);
    if (refusal) return this.player.refuse(refusal.text);
    this.choose(vessel);
    if (this.vessels[vessel].matches(".suggested")) return this.suggest(this.hinted);
    this.player.tell(vessel in jugs ? fill(words.chosen, { jug: jugs[vessel] }) : words.tapChosen);
  }

  choose(source) {
    this.source = source;
    this.vessels.forEach((vessel, at) => vessel.setAttribute("aria-pressed", at === source));
  }

  // What the player asks of every scene

  /** Whether a move is begun but not made. */
  get preparing() {
    return this.source !== null;
  }

  async show() {
    this.choose(null);
    const [before, after] = [this.drawn, this.game.state];
    this.drawn = after;
    await tween(before === after ? 0 : 300, (part) => this.drawLevels(before, after, part));
  }

  /** Light up the vessel to pick next: the source, and then the target. */
  suggest(move) {
    this.hinted = move;
    if (this.source !== move.what) this.choose(null);
    const next = this.preparing ? move.where : move.what;
    this.vessels.forEach((vessel, at) => vessel.classList.toggle("suggested", at === next));
  }

  async perform({ what: source, where: target }) {
    this.choose(null);
    const [before, after] = [this.drawn, this.game.state];
    this.drawn = after;
    const isJug = (vessel) => vessel < this.jugs.length;
    const [from, to] = [source, target].map((at) => find(".body", this.vessels[at]).getBoundingClientRect());
    const { spout, journey, side } = isJug(source) ? overTarget(from, to) : underTap(from, to);
    const body = find(".body", this.vessels[isJug(source) ? source : target]);
    const scale = isJug(source) ? scaleToTilt(from, spout, side) : 1;

    const hold = (carried, poured) => {
      body.style.translate = `${journey.x * carried}px ${journey.y * carried}px`;
      body.style.scale = between(1, scale, Math.min(1, 2 * carried));
      const depths = this.drawLevels(before, after, poured);
      if (!isJug(source)) return;
      const [depth, width] = [depths[source], from.width / from.height];
      const tilt = carried * spillingAngle(depth, width);
      this.drawWater(source, depthAtWall(depth, width, tilt), side ? tilt : -tilt);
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
    const { jugs, level, states, words } = this.tables;
    const holding = (amount, at) => fill(words.holding, { jug: jugs[at], level: counted(level, BigInt(amount)) });
    return states[this.game.state].map(holding).join(" ");
  }

  // Drawing

  /** Draw the water and its numbers part of the way between two states. Returns how full each jug is, 0 to 1. */
  drawLevels(before, after, part) {
    const { sizes, states } = this.tables;
    return this.jugs.map((jug, at) => {
      const [from, to] = [states[before][at], states[after][at]];
      const level = between(Number(from), Number(to), part);
      const depth = level / Number(sizes[at]) || 0;
      // The ends are shown as they were given, since a double may not hold them.
      find(".level", jug).textContent = part === 1 || from === to ? to : part === 0 ? from : Math.round(level);
      this.drawWater(at, depth);
      return depth;
    });
  }

  drawWater(jug, depth, tilt = 0) {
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

/** A tilted jug reaches back by its diagonal and up by its width. It shrinks if the scene lacks that room. */
function scaleToTilt(jug, spout, side) {
  const shelf = find(".shelf").getBoundingClientRect();
  const width = 1.22 * jug.width + 6; // with the handle and the glass
  const behind = side ? spout.x - shelf.left : shelf.right - spout.x;
  return Math.min(1, behind / Math.hypot(width, jug.height + 6), (spout.y - shelf.top) / width);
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
