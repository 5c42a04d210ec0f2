// The rules that mark a slider's value in a chart. Dragging one moves that slider.
import { element } from "./dom.js";
import { sliders } from "./slider.js";

export function createHandles(frame, plot) {
  const grips = [];

  // As in editor.js, the converters are private to plotly.js.
  const axisOf = (letter, reference = "") => plot._fullLayout[`${letter}axis${parseInt(reference.slice(1)) || ""}`];

  function newGrip() {
    // The slider itself serves the keyboard and screen readers.
    const grip = element("div", { class: "rl-handle", "aria-hidden": true, title: "Drag to move the slider" });
    grip.onpointerenter = () => sliders.get(grip.rule.slider)?.expect();
    grip.onpointerdown = (event) => grip.setPointerCapture(event.pointerId);
    grip.onpointermove = (event) => {
      const [x, slider] = [axisOf("x", grip.rule.xref), sliders.get(grip.rule.slider)];
      if (!grip.hasPointerCapture(event.pointerId) || !slider?.isEnabled()) return;
      const pixel = event.clientX - frame.getBoundingClientRect().left - x._offset;
      slider.dragTo(x.p2d(Math.min(x._length, Math.max(0, pixel))));
    };
    return frame.appendChild(grip);
  }

  return function place(shapes = []) {
    const rules = shapes.filter((shape) => shape.slider);
    for (const spare of grips.splice(rules.length)) spare.remove();
    rules.forEach((rule, k) => {
      const grip = (grips[k] ??= newGrip());
      const [x, y] = [axisOf("x", rule.xref), axisOf("y", rule.yref)];
      const pixel = Math.min(x._length, Math.max(0, x.d2p(rule.x0) || 0));
      grip.rule = rule;
      grip.classList.toggle("rl-off", sliders.get(rule.slider)?.isEnabled() === false);
      grip.style.cssText = `left: ${x._offset + pixel}px; top: ${y._offset}px; height: ${y._length}px`;
    });
  };
}
