// One player's way through the tables that Python exported. It looks moves up; it knows no rule.
//
// A choice is what the player asks for, as two numbers: a load and a place, or a source and a target.
// Costs are BigInts, since a puzzle's numbers may outgrow a double.

class Game {
  constructor(tables) {
    this.tables = tables;
    this.steps = [];
    this.cleared = []; // the player's last game, which Undo brings back after a restart
  }

  get state() {
    return this.steps.at(-1)?.state ?? 0;
  }

  get spent() {
    return this.steps.at(-1)?.spent ?? 0n;
  }

  get won() {
    return this.tables.distances[this.state] === "0";
  }

  /** A start that breaks a rule is over at once. */
  get over() {
    return this.won || this.tables.unsafeStart;
  }

  /** Whether the player made any of the moves so far, and did not just watch them. */
  get hasOwnMoves() {
    return this.steps.some((step) => !step.watched);
  }

  restart() {
    if (this.hasOwnMoves || !this.cleared.length) this.cleared = this.steps;
    this.steps = [];
  }

  undo() {
    if (this.steps.length) this.steps.pop();
    else [this.steps, this.cleared] = [this.cleared, []];
  }

  /** The steps that lead on from here, whether or not the player can afford them. */
  exits() {
    return chunks(this.tables.exits[this.state], 2).map(([number, offset]) => {
      const move = this.tables.moves[number];
      return { number, move, state: this.state + offset, spent: this.spent + BigInt(move.cost) };
    });
  }

  /** The step that a choice makes, if it is legal here. */
  stepFor(what, where) {
    return this.exits().find(({ move }) => move.what === what && move.where === where);
  }

  /** The step that the move with this number makes, if it is legal here. */
  stepNumbered(number) {
    return this.exits().find((step) => step.number === number);
  }

  /** Why a choice is not legal here, where that depends on the state. */
  refusalFor(what, where) {
    const row = chunks(this.tables.refused[this.state], 3).find(([a, b]) => a === what && b === where);
    return row && this.tables.refusals[row[2]];
  }

  affords(cost) {
    return this.tables.maxCost === null || cost <= BigInt(this.tables.maxCost);
  }

  /** The least that a whole game can cost which goes through this step; null if it cannot be won. */
  outlook({ state, spent } = this) {
    const distance = this.tables.distances[state];
    return distance !== null && this.affords(spent + BigInt(distance)) ? spent + BigInt(distance) : null;
  }

  /** A step that gives nothing away. */
  hint() {
    const best = this.outlook();
    return best === null ? undefined : this.exits().find((step) => this.outlook(step) === best);
  }

  /** Whether the moves so far are the beginning of this solution. */
  follows(solution) {
    return this.steps.every((step, at) => step.number === solution[at]);
  }
}

/** The tables keep their rows flat, which makes them much smaller. */
function chunks(row, size) {
  return Array.from({ length: row.length / size }, (_, at) => row.slice(at * size, (at + 1) * size));
}
