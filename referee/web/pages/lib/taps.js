// The second tap of a double tap must not land on whatever the first one put under the finger.

const DOUBLE_TAP_MS = 600;
const SAME_SPOT_PX = 40;

let first;

/** Marks the click of a control that takes itself away, or comes to mean something else. */
export function oneTap(event) {
  first = event;
}

function isSecond(event) {
  if (!first || event.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < SAME_SPOT_PX;
}

addEventListener(
  "click",
  (event) => {
    if (!isSecond(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
