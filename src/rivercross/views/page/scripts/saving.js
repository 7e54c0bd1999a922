// The game outlives the page: its moves are kept in the browser, under a name that only this puzzle has.
//
// Each tab keeps its own game for a reload, and a new tab carries on from the game that was last changed.
// A browser may refuse storage, to a framed page for instance. The game then lasts until the page closes.

const SAVED_AS = `rivercross:${document.body.dataset.fingerprint}`;
let lastSaved;

/** "3 0w 5|3 1" is three moves, of which one was watched; then the two that Restart cleared. */
function written({ steps, cleared }) {
  const move = ({ number, watched }) => (watched ? `${number}w` : number);
  return [steps, cleared].map((list) => list.map(move).join(" ")).join("|");
}

function save(game) {
  const text = written(game);
  try {
    sessionStorage.setItem(SAVED_AS, text);
    if (text !== lastSaved) localStorage.setItem(SAVED_AS, text);
  } catch {}
  lastSaved = text;
}

function restore(game) {
  let text = "";
  try {
    text = sessionStorage.getItem(SAVED_AS) ?? localStorage.getItem(SAVED_AS) ?? "";
  } catch {}
  const [steps, cleared = ""] = text.split("|");
  game.steps = madeAgain(steps, game.tables);
  game.cleared = madeAgain(cleared, game.tables);
  lastSaved = written(game);
}

/** The steps that saved moves make, as far as they are legal. */
function madeAgain(moves, tables) {
  const game = new Game(tables);
  for (const move of moves.split(" ")) {
    const step = game.stepNumbered(parseInt(move));
    if (!step || !game.affords(step.spent)) break;
    game.steps.push({ ...step, watched: move.endsWith("w") });
  }
  return game.steps;
}
