// Actions take turns, and a waiting action hurries the animation before it, so no click is ever lost.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let lastAction = Promise.resolve();
let actions = 0;

/** Run an action once those before it are over. */
function inTurn(action) {
  actions += 1;
  document.body.classList.add("moving");
  lastAction = lastAction
    .then(action)
    .catch(reportError)
    .finally(() => document.body.classList.toggle("moving", --actions > 0));
  return lastAction;
}

/** Call `draw` on each frame with a fraction that eases from 0 to 1. */
async function tween(milliseconds, draw) {
  const start = performance.now();
  let time = 0;
  while (time < 1 && actions <= 1 && !reducedMotion.matches && !document.hidden) {
    draw(time * time * (3 - 2 * time));
    time = Math.max(0, (await new Promise(requestAnimationFrame)) - start) / milliseconds;
  }
  draw(1);
}

const between = (from, to, fraction) => from + (to - from) * fraction;
