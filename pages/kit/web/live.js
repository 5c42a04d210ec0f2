// Carries changes to Python. While a control moves they go as frames, one at a time, so a drag
// runs as fast as the page can be recomputed. Once it rests, a Streamlit rerun commits them.
import { fetchFrame, forgetFrames, showFrame } from "./frames.js";

// A rerun that takes longer, or that died, is overtaken by the newer request.
const PATIENCE_MS = 1000;
// Key presses and played steps this close together are committed together.
const REST_MS = 400;
// Frames leave slow experiments as they were. A hand that pauses this long has them catch up.
const PAUSE_MS = 250;

const visit = Math.random().toString(36).slice(2, 8);
let counter = 0;
let host = null; // { token, page, post }
let last = {}; // the latest host, even once it is gone
let uncommitted = null; // changes that no rerun has been asked for yet
let rerun = null; // the one in flight: { id, changes, sent }
let wantsFrame = false;
let framing = false;
let framed = false; // a frame newer than that rerun is on show
let behind = false; // the frame on show holds a slow result of earlier settings
let framesWork = true;
let restUntil = 0;
let timer = 0;

export const live = Object.assign(new EventTarget(), { dragging: false });

export const uniqueName = () => `${visit}${++counter}`;

export const isBusy = () => Boolean(uncommitted || rerun);

export const isDrawing = () => framing || (!framesWork && isBusy());

export const isPending = (key) => key in { ...uncommitted, ...rerun?.changes };

// Whether a frame on show is newer than anything that a rerun can bring.
export const isAhead = () => Boolean(uncommitted && framed);

// `how` is "drag" while the pointer is down, "step" for a key press, and "commit" otherwise.
export function send(changes, how = "commit") {
  uncommitted = { ...uncommitted, ...changes };
  live.dragging = how === "drag";
  wantsFrame = how !== "commit";
  restUntil = performance.now() + ({ step: REST_MS, drag: PAUSE_MS }[how] ?? 0);
  advance();
}

export function reset() {
  uncommitted = null;
  if (rerun) rerun.changes = {};
  send({ reset: true });
}

export function connect({ token, page, echo }, post) {
  if (last.page && page !== last.page) uncommitted = rerun = null;
  // After a restart the server has a new session, which never saw the rerun in flight.
  else if (token !== last.token && rerun) [uncommitted, rerun] = [{ ...rerun.changes, ...uncommitted }, null];
  last = host = { token, page, post };
  if (rerun?.id === echo) rerun = null;
  advance();
  if (isBusy()) return;
  framesWork ||= !live.dragging;
  live.dispatchEvent(new Event("idle"));
}

export function disconnect() {
  host = uncommitted = rerun = null;
  live.dragging = wantsFrame = false;
}

function advance() {
  clearTimeout(timer);
  const waitsForHand = framesWork && live.dragging && !wantsFrame && !framing && !behind;
  document.body.dataset.rlBusy = isBusy() && !waitsForHand;
  if (!host || !uncommitted || framing || waitsForHand) return;
  // Python may not have seen the rerun in flight, so its changes travel again.
  const changes = { ...rerun?.changes, ...uncommitted };
  if (wantsFrame && framesWork && !changes.reset) return void drawFrame(changes);

  const due = Math.max(framesWork ? restUntil : 0, rerun ? rerun.sent + PATIENCE_MS : 0);
  if (due > performance.now()) {
    timer = setTimeout(advance, due - performance.now());
    return;
  }
  rerun = { id: uniqueName(), changes, sent: performance.now() };
  uncommitted = null;
  framed = wantsFrame = behind = false;
  forgetFrames();
  host.post({ id: rerun.id, changes, dragging: live.dragging, paused: framesWork });
}

async function drawFrame(changes) {
  [framing, wantsFrame] = [true, false];
  const frame = await fetchFrame(host, changes);
  framing = false;
  framed = framesWork = Boolean(frame);
  behind = Boolean(frame?.behind);
  if (frame && uncommitted) showFrame(frame);
  // The hand has not paused merely because the frame was slow.
  if (live.dragging) restUntil = performance.now() + PAUSE_MS;
  advance();
}
