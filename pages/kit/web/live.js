// Carries changes to Python. While a control moves they go as frames, one at a time, so a drag
// runs as fast as the page can be recomputed. Once it rests, a Streamlit rerun commits them.
import { fetchFrame, keep, keptFrame } from "./frame_store.js";
import { showFrame } from "./frames.js";

// A rerun that takes longer, or that died, is overtaken by the newer request.
const PATIENCE_MS = 1000;
// Key presses and played steps this close together are committed together.
const REST_MS = 400;
// Frames leave slow experiments as they were. A hand that pauses this long has them catch up.
const PAUSE_MS = 250;
const MOST_AHEAD = 75; // stops on either side of the hand

const visit = Math.random().toString(36).slice(2, 8);
let counter = 0;
let host = null; // { token, page, fixed, values, ahead, post }
let last = {}; // the latest host, even once it is gone
let uncommitted = null; // changes that no rerun has been asked for yet
let rerun = null; // the one in flight: { id, changes, sent }
let wantsFrame = false;
let framing = false;
let framed = false; // a frame newer than that rerun is on show
let behind = false; // the frame on show holds a slow result of earlier settings, or has left its axes
let framesWork = true;
let restUntil = 0;
let timer = 0;
let expected = null; // the slider under the hand: { key, stops, at }
let fetchingAhead = false;

export const live = Object.assign(new EventTarget(), { dragging: false });

export const uniqueName = () => `${visit}${++counter}`;

export const isBusy = () => Boolean(uncommitted || rerun);

export const isDrawing = () => framing || (!framesWork && isBusy());

export const isPending = (key) => key in { ...uncommitted, ...rerun?.changes };

// Whether a frame on show is newer than anything that a rerun can bring.
export const isAhead = () => Boolean(uncommitted && framed);

const showWaiting = (waiting) => document.body.classList.toggle("rl-waiting", waiting);

// `how` is "drag" while the pointer is down, "step" for a key press, and "commit" otherwise.
export function send(changes, how = "commit") {
  uncommitted = { ...uncommitted, ...changes };
  live.dragging = how === "drag";
  wantsFrame = how !== "commit";
  restUntil = performance.now() + ({ step: REST_MS, drag: PAUSE_MS }[how] ?? 0);
  advance();
}

// A press ends the wait for more keys, so that a button acts on the value that is on screen.
addEventListener("pointerdown", () => !live.dragging && ((restUntil = 0), advance()), true);

export function reset() {
  uncommitted = null;
  if (rerun) rerun.changes = {};
  send({ reset: true });
}

// Fetches this slider's other stops whenever nothing else is wanted.
export function expect(slider) {
  expected = slider;
  fetchAhead();
}

export function connect({ token, page, echo, fixed, values, ahead }, post) {
  if (last.page && page !== last.page) uncommitted = rerun = expected = null;
  // After a restart the server has a new session, which never saw the rerun in flight.
  else if (token !== last.token && rerun) [uncommitted, rerun] = [{ ...rerun.changes, ...uncommitted }, null];
  last = host = { token, page, fixed, values, ahead, post };
  if (rerun?.id === echo) rerun = null;
  if (!rerun) showWaiting(false);
  advance();
  if (isBusy()) return;
  framesWork ||= !live.dragging;
  live.dispatchEvent(new Event("idle"));
  fetchAhead();
}

export function disconnect() {
  host = uncommitted = rerun = expected = null;
  live.dragging = wantsFrame = false;
  showWaiting(false);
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
  showWaiting(!framed || behind);
  uncommitted = null;
  framed = wantsFrame = behind = false;
  host.post({ id: rerun.id, changes, dragging: live.dragging, paused: framesWork });
}

async function drawFrame(changes) {
  [framing, wantsFrame] = [true, false];
  const frame = keptFrame(host, changes) ?? (await fetchAndKeep(changes));
  framing = false;
  framed = framesWork = Boolean(frame);
  behind = Boolean(frame?.behind);
  if (frame && uncommitted) (showFrame(frame), showWaiting(false));
  // The hand has not paused merely because the frame was slow.
  if (live.dragging) restUntil = performance.now() + PAUSE_MS;
  advance();
  fetchAhead();
}

async function fetchAndKeep(changes, ahead = false) {
  const [asker, settled] = [host, !rerun];
  const frame = await fetchFrame(asker, changes, ahead);
  // If a rerun came between, it is not known which scene the server drew.
  if (frame && settled && !rerun && host === asker) keep(asker, changes, frame);
  return frame;
}

// The changes that lead to the nearest stop whose frame is missing.
function nextAhead() {
  if (!expected || !host?.ahead || rerun || framing) return null;
  const { key, stops, at } = expected;
  const here = at();
  const near = stops.map((_, k) => k).filter((k) => Math.abs(k - here) <= MOST_AHEAD);
  near.sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
  return near.map((k) => ({ ...uncommitted, [key]: stops[k] })).find((changes) => !keptFrame(host, changes));
}

async function fetchAhead() {
  if (fetchingAhead) return;
  fetchingAhead = true;
  // Counted, as very large frames could push each other out for ever.
  for (let changes, left = 2 * MOST_AHEAD + 1; left-- && (changes = nextAhead()); ) {
    if (!(await fetchAndKeep(changes, true))?.lasting) break;
  }
  fetchingAhead = false;
}
