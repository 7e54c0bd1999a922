// What surrounds the scene: the score, the messages, the list of moves, and the buttons.

class Player {
  constructor(tables) {
    this.words = tables.words;
    this.game = new Game(tables);
    this.scene = new Scene(this.game, this);
    this.best = this.game.outlook();
    this.replay = new Replay(this.game, this);
    find("#hint").onclick = () => this.act(() => this.hint());
    find("#undo").onclick = () => this.interrupt(() => this.goBack(1));
    find("#restart").onclick = () => this.interrupt(() => this.goBack(Infinity));
    find("#copy").onclick = () => this.copy();
  }

  /** Stop any solution that is playing, and do something else. */
  interrupt(action) {
    this.replay.pause();
    return inTurn(action);
  }

  /** The same, for what can only be done while the game is on. */
  act(action) {
    return this.interrupt(() => (this.game.over ? this.tell(...this.standing()) : action()));
  }

  async take(step) {
    const { maxCost } = this.game.tables;
    if (!this.game.affords(step.spent)) {
      return this.refuse(fill(this.words.tooCostly, { amount: step.spent, limit: maxCost }));
    }
    this.game.steps.push(step);
    find("#moves").appendChild(document.createElement("li")).textContent = step.move.text;
    this.tell(this.line(this.game.steps.length - 1));
    await this.scene.perform(step.move);
    await this.refresh();
  }

  async goBack(moves) {
    const { steps } = this.game;
    for (const _ of steps.splice(Math.max(0, steps.length - moves))) find("#moves").lastChild.remove();
    await this.refresh();
  }

  async hint() {
    const step = this.game.hint();
    if (!step) return this.tell(...this.standing());
    const rest = this.amount(this.game.outlook() - this.game.spent);
    this.tell(fill(this.words.hint, { move: step.move.text, rest }), "hint");
    await this.scene.suggest(step.move);
  }

  /** Bring the whole page up to date with the game. */
  async refresh() {
    const { steps, spent, won, over } = this.game;
    const shown = this.scene.show();
    find("#spent").textContent = spent;
    find("#moves").scrollTop = find("#moves").scrollHeight;
    find(".scene").classList.toggle("won", won);
    enable(find("#hint"), this.game.hint() !== undefined);
    for (const button of findAll(".cross")) enable(button, !over);
    for (const button of findAll("#undo, #restart, #copy")) enable(button, steps.length > 0);
    find("#transcript").hidden = true;
    const [text, tone] = this.standing();
    if (text !== find("#message").textContent) this.tell(text, tone); // or a screen reader would say it twice
    find("#scene-in-words").textContent = this.scene.describe();
    await shown;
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
    return [started ? this.line(game.steps.length - 1) : words.howToPlay];
  }

  amount(cost) {
    return fill(this.words.amount, { cost });
  }

  /** A move that was made, as `check` reads it. */
  line(at) {
    return `${at + 1}. ${this.game.steps[at].move.text}`;
  }

  tell(text, tone = "") {
    for (const marked of findAll(".marked, .suggested")) marked.classList.remove("marked", "suggested");
    Object.assign(find("#message"), { textContent: text, className: tone });
  }

  refuse(reason) {
    this.tell(fill(this.words.refused, { reason }), "refused");
  }

  async copy() {
    const { steps } = this.game;
    if (!steps.length) return;
    const transcript = find("#transcript");
    transcript.value = steps.map((_, at) => `${this.line(at)}\n`).join("");
    try {
      await navigator.clipboard.writeText(transcript.value);
      this.tell(this.words.copied);
    } catch {
      // Browsers keep the clipboard from pages that are framed, or served without HTTPS.
      transcript.hidden = false;
      transcript.focus();
      transcript.select();
      this.tell(this.words.copyByHand);
    }
  }
}
