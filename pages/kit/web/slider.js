// A slider that reports while it is dragged, with a box for typing its value.
import { element, mounted } from "./dom.js";
import { expect, isPending, live, send, uniqueName } from "./live.js";
import { nearest, typed, written } from "./scale.js";

export const sliders = new Map(); // by key, for charts' handles and for Share

export function createSlider(parent, onTouch = () => {}) {
  const id = uniqueName();
  let data, stops, scaleText, value;
  let held = false;
  let grabbed; // the value at which the hand took hold
  const label = element("label", { for: id });
  const tip = element("span", { class: "rl-tip", role: "tooltip", id: `${id}-tip` });
  const help = element("button", { class: "rl-help", "aria-describedby": tip.id }, "?");
  const box = element("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
  const range = element("input", { type: "range", id, min: 0, "aria-describedby": tip.id });
  const root = element("div", { class: "rl-slider" }, label, help, tip, box, range);
  parent.append(root);

  function show(next) {
    value = next;
    const index = nearest(stops, value);
    range.value = index;
    range.style.setProperty("--filled", `${(100 * index) / Math.max(1, stops.length - 1)}%`);
    range.setAttribute("aria-valuenow", value);
    range.setAttribute("aria-valuetext", written(value));
    box.value = written(value);
  }

  function set(next, how) {
    show(next);
    send({ [data.key]: next }, how);
  }

  function followPython() {
    const typing = document.activeElement === box && box.value !== written(value);
    if (!held && !typing && !isPending(data.key)) show(data.value);
  }

  function hold() {
    if (!held) grabbed = value;
    held = !range.disabled;
  }

  // A touch that turns out to be a swipe is cancelled, and must leave the value as it was.
  function release(event) {
    if (!held) return;
    held = false;
    if (live.dragging) set(event?.type === "pointercancel" ? grabbed : value);
  }

  const remote = {
    root,
    label: () => data.label,
    isEnabled: () => !range.disabled,
    expect: () => expect(range.disabled ? null : { key: data.key, stops, at: () => nearest(stops, value) }),
    dragTo(wanted) {
      hold();
      const next = stops[nearest(stops, wanted)];
      if (next !== value) (onTouch(), set(next, "drag"));
    },
  };

  range.onpointerdown = () => (hold(), remote.expect());
  root.onpointerenter = range.onfocus = remote.expect;
  root.onpointerleave = ({ pointerType }) => held || pointerType === "touch" || expect(null);
  range.oninput = () => (onTouch(), set(stops[range.value], held ? "drag" : "step"));
  box.onfocus = () => box.select();
  box.onchange = () => {
    const next = typed(box.value, data.scale);
    onTouch();
    if (Number.isNaN(next)) show(value);
    else set(next);
  };
  const listening = new AbortController();
  const { signal } = listening;
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, release, { signal });
  // The pause lets this slider's own update, sent just before the echo, be handled first.
  live.addEventListener("idle", () => setTimeout(followPython, 200), { signal });

  return {
    root,
    set,
    value: () => value,
    update(next) {
      data = next;
      sliders.set(data.key, remote);
      const described = JSON.stringify([data.scale, data.label, data.help, data.disabled]);
      if (described !== scaleText) {
        scaleText = described;
        stops = data.stops;
        label.textContent = data.label;
        tip.textContent = data.disabled || data.help || "";
        help.hidden = !tip.textContent;
        help.setAttribute("aria-label", `About ${data.label}`);
        box.setAttribute("aria-label", `${data.label}, typed`);
        range.max = stops.length - 1;
        range.setAttribute("aria-valuemin", stops[0]);
        range.setAttribute("aria-valuemax", stops.at(-1));
        range.disabled = box.disabled = Boolean(data.disabled);
        root.classList.toggle("rl-off", range.disabled);
        if (value === undefined) show(data.value);
      }
      followPython();
    },
    destroy() {
      release();
      listening.abort();
      if (sliders.get(data.key) === remote) sliders.delete(data.key);
    },
  };
}

export default mounted(createSlider);
