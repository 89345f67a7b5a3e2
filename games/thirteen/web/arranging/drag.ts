import type { TargetedPointerEvent } from "preact";

const slopPx = 8;
const holdMs = 250;

function follow(down: TargetedPointerEvent<HTMLElement>, upwards: boolean, drop: (target: Element) => void): void {
  if (down.button !== 0) return;
  const element = down.currentTarget;
  let held = down.pointerType === "mouse";
  let gesture: "press" | "drag" | "scroll" = "press";
  const lift = (): void => void element.toggleAttribute("data-lifted", (held = true));
  const holding = setTimeout(lift, holdMs);

  element.setPointerCapture(down.pointerId);
  element.onpointermove = ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (gesture === "press" && Math.hypot(x, y) > slopPx) {
      clearTimeout(holding);
      gesture = held || Math.abs(x) > Math.abs(y) || (upwards && y < 0) ? "drag" : "scroll";
    }
    if (gesture !== "drag") return;
    lift();
    element.style.transform = `translate(${x}px, ${y}px)`;
  };
  element.onpointerup = element.onpointercancel = ({ type, clientX, clientY }) => {
    const target = document.elementsFromPoint(clientX, clientY).find((under) => !element.contains(under));
    clearTimeout(holding);
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    element.toggleAttribute("data-lifted", false);
    element.style.transform = "";
    if (gesture === "press" || type !== "pointerup") return;
    // The click that a release brings comes before any timer.
    const swallow = (click: Event): void => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    if (gesture === "drag" && target) drop(target);
  };
}

/**
 * The handlers that let an element be dragged, and report what it is let go over. HTML's own drag and drop does not work
 * by touch. A press that barely moves is left to be a click. A finger that sets off at once up or down is left to scroll
 * the page, unless it goes `upwards` from an element that is meant to.
 */
export const draggable = (drop: (target: Element) => void, { upwards = false } = {}) => ({
  onPointerDown: (down: TargetedPointerEvent<HTMLElement>) => follow(down, upwards, drop),
  // Safari lets only a listener that was there before the touch began hold the page still.
  onTouchMove: (move: TouchEvent & { currentTarget: HTMLElement }) => {
    if (move.currentTarget.hasAttribute("data-lifted") && move.cancelable) move.preventDefault();
  },
});
