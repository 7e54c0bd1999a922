// Watching a solution: play, pause and step.

class Replay {
  constructor(game, player) {
    this.game = game;
    this.player = player;
    this.choice = find("#solution");
    this.button = find("#play");
    this.run = null; // a token for the playing that is under way
    if (!this.choice) return;
    this.button.onclick = () => (this.run ? this.pause() : this.play());
    find("#step").onclick = () => player.interrupt(() => this.advance());
    find("#back").onclick = () => player.interrupt(() => player.goBack(1));
    this.choice.onchange = () => player.interrupt(() => player.goBack(Infinity));
  }

  /** Make the solution's next move; from the start, unless the game is already on its way. */
  async advance() {
    const { game, player } = this;
    const solution = game.tables.solutions[this.choice.selectedIndex];
    if (!game.follows(solution)) await player.goBack(Infinity);
    const step = game.exits().find(({ number }) => number === solution[game.steps.length]);
    if (step) await player.take(step);
  }

  async play() {
    const run = (this.run = Symbol());
    this.button.classList.add("playing");
    await inTurn(() => this.game.won && this.player.goBack(Infinity));
    while (this.run === run) {
      await inTurn(() => this.advance());
      // Without animation, a move needs longer to be taken in.
      if (!this.game.won) await new Promise((wake) => setTimeout(wake, reducedMotion.matches ? 1200 : 350));
      else if (this.run === run) this.pause();
    }
  }

  pause() {
    this.run = null;
    this.button?.classList.remove("playing");
  }
}
