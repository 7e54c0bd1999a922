// Small helpers for elements, words and the exported tables.

const find = (selector, root = document) => root.querySelector(selector);
const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

/** Fill the slots of a phrase: {name} takes a fact, and {n:move|moves} a number with its noun. */
function fill(phrase, facts) {
  return phrase.replace(/\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) =>
    one === undefined ? facts[name] : `${facts[name]} ${String(facts[name]) === "1" ? one : many}`,
  );
}

/** The tables travel as JSON, gzipped and in base 64. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
