// A button whose picture can be dragged, by mouse, finger or pen, as well as clicked.

const LEAST_LIFT = 8; // pixels that the pointer goes before the picture follows it
const LEAST_DRAG = 24; // a shorter way is a tap that slid

/** `drop` is told where the pointer let go. */
function draggable(button, picture, { click, drop }) {
  let grip = null;
  let farthest = 0;
  const lifted = () => farthest > LEAST_LIFT;

  button.onpointerdown = (event) => {
    farthest = 0;
    if (event.button !== 0) return;
    grip = event;
    button.setPointerCapture(event.pointerId);
  };
  button.onpointermove = (event) => {
    if (!grip) return;
    const [x, y] = [event.clientX - grip.clientX, event.clientY - grip.clientY];
    farthest = Math.max(farthest, Math.hypot(x, y));
    if (lifted()) lift(picture, x, y);
  };
  button.onpointerup = button.onpointercancel = async (event) => {
    const carried = grip && lifted();
    grip = null;
    if (!carried) return;
    if (event.type === "pointerup") await (farthest < LEAST_DRAG ? click(event) : drop(event));
    lift(picture, 0, 0);
  };
  // Or Chrome would take a quick drag for a fling, and spend the next tap on stopping it.
  button.addEventListener("touchmove", (event) => lifted() && event.preventDefault(), { passive: false });
  // A drag with the mouse ends in a click as well. A click by keyboard has no `detail`.
  button.onclick = (event) => (lifted() && event.detail) || click(event);
}

/** Draw a picture away from its button, and over its neighbours. */
function lift(picture, x, y) {
  picture.style.cssText = x || y ? `translate: ${x}px ${y}px; z-index: 3` : "";
}

function isNear({ clientX: x, clientY: y }, element, margin) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left - margin < x && x < right + margin && top - margin < y && y < bottom + margin;
}
