// What surrounds the scene: the score, the messages, the list of moves, and the buttons.

class Player {
  constructor(tables) {
    const game = (this.game = new Game(tables));
    this.words = tables.words;
    this.best = game.outlook();
    restore(game);
    this.usable = new Map(); // for each button, whether it would do anything now
    this.scene = new Scene(game, this);
    this.replay = new Replay(game, this);

    const begun = () => game.steps.length > 0 || this.scene.preparing;
    this.control(find("#hint"), () => game.hint() !== undefined, () => this.hint());
    this.control(find("#undo"), () => begun() || game.cleared.length > 0, () => this.undo());
    this.control(find("#restart"), begun, () => this.restart());
    // Not in turn: a browser opens the clipboard only during the click.
    this.usable.set(find("#copy"), () => game.steps.length > 0);
    find("#copy").onclick = () => game.steps.length && this.copy();
    new ResizeObserver(() => this.scrollToLastMove()).observe(find("#moves"));
  }

  async open() {
    await this.refresh();
    if (this.game.steps.length && this.game.hint()) this.tell(this.words.resumed);
  }

  // Taking turns

  /** One test decides both how a button looks and whether it acts. */
  control(button, usable, action) {
    this.usable.set(button, usable);
    button.onclick = () => this.interrupt(() => usable() && action());
  }

  /** Unlike `disabled`, this lets a button keep the keyboard's focus. */
  markButtons() {
    for (const [button, usable] of this.usable) button.setAttribute("aria-disabled", !usable());
  }

  /** Run an action in its turn. The buttons follow it at once, and again when its animation is over. */
  run(action) {
    return inTurn(async () => {
      const running = action();
      this.markButtons();
      await running;
      this.markButtons();
    });
  }

  /** Stop any solution that is playing, and do something else. */
  interrupt(action) {
    this.replay.pause();
    return this.run(action);
  }

  /** The same, for what can only be done while the game is on. */
  act(action) {
    return this.interrupt(() => (this.game.over ? this.tell(...this.standing()) : action()));
  }

  // Moves

  async take(step) {
    if (!this.game.affords(step.spent)) return this.refuse(counted(this.game.tables.overBudget, step.spent));
    this.game.steps.push(step);
    this.record();
    this.tell(this.line(this.game.steps.length - 1));
    await this.scene.perform(step.move);
    await this.refresh();
  }

  /** A move that is only begun is taken back first. */
  async undo() {
    if (!this.scene.preparing) this.game.undo();
    await this.refresh();
  }

  async restart() {
    this.game.restart();
    await this.refresh();
  }

  async hint() {
    const { move } = this.game.hint();
    const rest = this.amount(this.game.outlook() - this.game.spent);
    this.tell(fill(this.words.hint, { move: move.text, rest }), "hint");
    await this.scene.suggest(move);
  }

  // Showing how the game stands

  /** Bring the whole page up to date with the game. A move that is only begun is dropped. */
  async refresh() {
    const shown = this.scene.show();
    this.record();
    find(".scene").classList.toggle("won", this.game.won);
    this.tell(...this.standing());
    find("#scene-in-words").textContent = this.scene.describe();
    await shown;
  }

  /** The counter, the list and the saved game change together. */
  record() {
    const { steps, spent, tables } = this.game;
    const list = find("#moves");
    while (list.children.length > steps.length) list.lastChild.remove();
    for (const { move } of steps.slice(list.children.length)) {
      list.appendChild(document.createElement("li")).textContent = move.text;
    }
    find("#spent").textContent = counted(tables.score, spent);
    find("#transcript").hidden = true;
    this.scrollToLastMove();
    save(this.game);
  }

  scrollToLastMove() {
    find("#moves").scrollTop = find("#moves").scrollHeight;
  }

  /** How the game stands, and in what tone to say so. */
  standing() {
    const { words, game, best } = this;
    const started = game.steps.length > 0;
    if (best === null) return [started ? words.stillImpossible : words.impossible, "warning"];
    if (game.won) {
      const facts = { cost: this.amount(game.spent), best: this.amount(best) };
      return [fill(game.spent === best ? words.wonBest : words.won, facts), "won"];
    }
    if (game.outlook() === null) return [words.deadEnd, "warning"];
    if (started) return [this.line(game.steps.length - 1)];
    return [game.cleared.length ? words.restarted : words.howToPlay];
  }

  amount(cost) {
    return counted(this.game.tables.cost, cost);
  }

  /** A move that was made, as `check` reads it. */
  line(at) {
    return `${at + 1}. ${this.game.steps[at].move.text}`;
  }

  tell(text, tone = "") {
    for (const marked of findAll(".at-fault, .suggested")) marked.classList.remove("at-fault", "suggested");
    const message = find("#message");
    message.className = tone;
    // A screen reader says the message each time it is set, which only a refusal is worth.
    if (text !== message.textContent || tone === "refused") message.textContent = text;
  }

  refuse(reason) {
    this.tell(reason, "refused");
  }

  async copy() {
    const transcript = find("#transcript");
    transcript.value = this.game.steps.map((_, at) => `${this.line(at)}\n`).join("");
    try {
      await navigator.clipboard.writeText(transcript.value);
      this.tell(this.words.copied);
    } catch {
      // Browsers keep the clipboard from pages that are framed, or served without HTTPS.
      this.tell(this.words.copyByHand);
      transcript.hidden = false;
      transcript.focus();
      transcript.select();
    }
  }
}
