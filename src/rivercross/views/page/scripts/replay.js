// Watching a solution: play, pause and step.

class Replay {
  constructor(game, player) {
    this.game = game;
    this.player = player;
    this.choice = find("#solution");
    this.button = find("#play");
    this.playing = null; // a token for the playing that is under way
    if (!this.choice) return;
    const atItsEnd = () => game.won && game.follows(this.solution);
    player.control(find("#step"), () => !atItsEnd(), () => this.watch(() => this.advance()));
    player.control(find("#back"), () => game.steps.length > 0, () => this.back());
    this.button.onclick = () =>
      this.playing ? this.pause() : player.interrupt(() => this.watch(() => void this.play()));
    this.choice.onchange = () => player.interrupt(() => {});
  }

  get solution() {
    return this.game.tables.solutions[this.choice.selectedIndex];
  }

  /** Carry on from here if the game is on the solution's way. Otherwise start again, but ask before the
   * player's own moves are lost. */
  async watch(begin) {
    const { game, player } = this;
    find(".scene").scrollIntoView({ block: "nearest" });
    if (game.follows(this.solution) && !game.won) return begin();
    const fromTheStart = () => player.restart().then(begin);
    if (!game.hasOwnMoves) return fromTheStart();
    this.ask(() => player.interrupt(fromTheStart));
  }

  /** Neither `confirm` nor a form would work in a sandboxed frame. */
  ask(ifAgreed) {
    const dialog = find("dialog");
    find("#keep").onclick = () => dialog.close();
    find("#start-again").onclick = () => {
      dialog.close();
      ifAgreed();
    };
    dialog.showModal();
  }

  back() {
    this.game.undo();
    return this.player.refresh();
  }

  advance() {
    const step = this.game.stepNumbered(this.solution[this.game.steps.length]);
    return this.player.take({ ...step, watched: true });
  }

  async play() {
    const playing = (this.playing = Symbol());
    this.button.classList.add("playing");
    while (this.playing === playing) {
      await this.player.run(() => this.playing === playing && this.advance());
      // Without animation, a move needs longer to be taken in.
      if (!this.game.won) await new Promise((wake) => setTimeout(wake, reducedMotion.matches ? 1200 : 350));
      else if (this.playing === playing) this.pause();
    }
  }

  pause() {
    this.playing = null;
    this.button?.classList.remove("playing");
  }
}
