// Dragging, adding and removing a chart's points, by pointer or by keyboard.
import { element } from "./dom.js";
import { send, uniqueName } from "./live.js";

const KEYS =
  "Editable points. Page Up and Page Down choose a point, the arrow keys move it, " +
  "A adds one beside it, Delete removes it, and Control Z undoes.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REACH = { mouse: 14, touch: 26 };

export function createEditor(root, frame, plot) {
  let points = null;
  let tool = "move";
  let tapped = null;
  let toolNames = "";
  let grip = null; // the point in hand: { id, at, gesture, dragging }
  const tools = element("span", { class: "rl-tools" });
  const undo = element("button", { class: "rl-button", onclick: () => record("u") }, "Undo");
  const bar = element("div", { class: "rl-toolbar", hidden: "" }, tools, undo);
  const ring = element("div", { class: "rl-ring", hidden: "" });
  root.append(bar);
  frame.append(ring);

  // These converters are private to plotly.js; a browser test guards them.
  const axes = () => [plot._fullLayout.xaxis, plot._fullLayout.yaxis];
  const pixelOf = (k) => axes().map((axis, d) => axis._offset + axis.d2p([points.x, points.y][d][k]));
  const inside = (at) =>
    axes().map((axis, d) => Math.min(axis._offset + axis._length, Math.max(axis._offset, at[d])));
  const ready = () => points && plot._fullLayout?.xaxis;

  function spelt(at) {
    const values = axes().map((axis, d) => {
      const perPixel = Math.abs(axis.p2d(1) - axis.p2d(0));
      const decimals = Math.min(100, Math.max(0, Math.ceil(-Math.log10(perPixel))));
      return Number((axis.p2d(at[d] - axis._offset) - points.offset[d]).toFixed(decimals));
    });
    return values.join("_");
  }

  function record(edit, gesture = uniqueName(), how = "commit") {
    send({ [`edit:${gesture}`]: edit }, how);
  }

  function pointerAt({ clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  function pointNear(at, pointerType) {
    let [best, least] = [-1, REACH[pointerType] ?? REACH.mouse];
    points.ids.forEach((_, k) => {
      const [x, y] = pixelOf(k);
      const distance = Math.hypot(x - at[0], y - at[1]);
      if (distance <= least) [best, least] = [k, distance];
    });
    return best;
  }

  // Plotly's hover is off here, so the ring shows the hovertext of point k.
  function mark(at, k = -1) {
    ring.hidden = !at;
    if (!at) return;
    ring.style.translate = `${at[0]}px ${at[1]}px`;
    const markup = plot.figure.data.find((trace) => trace.hovertext)?.hovertext[k];
    ring.dataset.name = markup ? new DOMParser().parseFromString(markup, "text/html").body.textContent : "";
    ring.classList.toggle("rl-leftward", 2 * at[0] > frame.clientWidth);
  }

  function take(k, dragging) {
    grip = { id: points.ids[k], at: pixelOf(k), gesture: uniqueName(), dragging };
    mark(grip.at, k);
  }

  function carry(at) {
    grip.at = inside(at);
    grip.moved = true;
    mark(grip.at);
    record(`m${grip.id}_${spelt(grip.at)}`, grip.gesture, grip.dragging ? "drag" : "step");
  }

  function drop() {
    if (grip?.dragging && grip.moved) send({});
    grip = null;
    mark(null);
  }

  frame.onpointerdown = (event) => {
    if (!ready() || event.button || tool !== "move") return;
    const at = pointerAt(event);
    const k = pointNear(at, event.pointerType);
    // A finger must first tap the point that it means to drag, so that a swipe scrolls.
    if (k < 0 || (event.pointerType === "touch" && points.ids[k] !== tapped)) return;
    take(k, true);
    grip.reach = [grip.at[0] - at[0], grip.at[1] - at[1]];
    frame.setPointerCapture(event.pointerId);
  };
  frame.onpointermove = (event) => {
    if (!ready()) return;
    const at = pointerAt(event);
    if (grip?.dragging) return carry([at[0] + grip.reach[0], at[1] + grip.reach[1]]);
    const adding = tool.startsWith("add");
    const k = adding ? -1 : pointNear(at, event.pointerType);
    mark(k < 0 ? null : pixelOf(k), k);
    frame.style.cursor = adding ? "copy" : k < 0 ? "" : tool === "move" ? "grab" : "pointer";
  };
  frame.onpointerup = frame.onpointercancel = drop;
  frame.onpointerleave = frame.onblur = () => grip?.dragging || drop();
  frame.addEventListener("touchmove", (event) => grip && event.preventDefault(), { passive: false });
  frame.onclick = (event) => {
    if (!ready()) return;
    const at = pointerAt(event);
    const k = pointNear(at, event.pointerType);
    if (tool === "move") (tapped = points.ids[k]), mark(k < 0 ? null : pixelOf(k), k);
    else if (tool !== "remove") record(`a${tool.slice(3)}_${spelt(inside(at))}`);
    else if (k >= 0) record(`r${points.ids[k]}`);
  };

  frame.onkeydown = (event) => {
    if (!ready() || grip?.dragging) return;
    const count = points.ids.length;
    const current = grip ? points.ids.indexOf(grip.id) : -1;
    const turn = { PageDown: 1, PageUp: -1 }[event.key];
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) (record("u"), drop());
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (count && (turn || (ARROWS[event.key] && current < 0))) {
      take(current < 0 ? 0 : (current + turn + count) % count, false);
    } else if (current < 0) return;
    else if (ARROWS[event.key]) {
      carry(grip.at.map((pixel, d) => pixel + ARROWS[event.key][d] * (event.shiftKey ? 30 : 6)));
    } else if (event.key === "Delete" || event.key === "Backspace") (record(`r${grip.id}`), drop());
    else if (event.key.toLowerCase() === "a") {
      const group = tool.startsWith("add") ? tool.slice(3) : 0;
      record(`a${group}_${spelt(inside([grip.at[0] + 15, grip.at[1] - 15]))}`);
    } else return;
    event.preventDefault();
  };

  function choose(name) {
    tool = name;
    for (const button of tools.children) button.setAttribute("aria-pressed", button.value === name);
  }

  return {
    update(next) {
      points = next;
      bar.hidden = !points;
      frame.classList.toggle("rl-editable", Boolean(points));
      for (const [name, value] of Object.entries({ tabindex: 0, role: "application", "aria-label": KEYS })) {
        if (points) frame.setAttribute(name, value);
        else frame.removeAttribute(name);
      }
      if (!points) return drop();
      undo.disabled = !points.undoable;
      if (toolNames === String(points.groups)) return;
      toolNames = String(points.groups);
      const adders = points.groups.map((group, k) => [`add${k}`, `Add ${group}`]);
      const buttons = [["move", "Drag points"], ...adders, ["remove", "Remove"]].map(([value, text]) =>
        element("button", { class: "rl-button", value, onclick: () => choose(value) }, text),
      );
      tools.replaceChildren(...buttons);
      choose("move");
    },
  };
}
