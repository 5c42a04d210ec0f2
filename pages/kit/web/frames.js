// Asks the server for a frame, and shows it. frames.py says why frames exist.
import { typeset } from "./formulas.js";

export const charts = new Map(); // name -> function that shows new props

const LONGEST_MS = 3000;
let onShow = {}; // name -> checksum, of the charts that this drag has drawn

export const forgetFrames = () => void (onShow = {});

// Resolves to null if the server cannot draw this frame, or cannot be reached.
export async function fetchFrame({ token, page }, changes) {
  try {
    const response = await fetch(new URL("reglab/frame", document.baseURI), {
      method: "POST",
      body: JSON.stringify({ token, page, changes, have: onShow }),
      signal: AbortSignal.timeout(LONGEST_MS),
    });
    return response.status === 200 ? await response.json() : null;
  } catch {
    return null;
  }
}

export function showFrame({ shown: frame, checksums }) {
  onShow = checksums;
  for (const [name, show] of charts) if (frame[name]) show(frame[name]);
  for (const readout of document.querySelectorAll("[data-readout]")) {
    const html = frame[readout.dataset.readout];
    readout.classList.toggle("rl-outdated", html === undefined);
    // The server has escaped all text in it.
    if (html === undefined || html === readout.shown) continue;
    readout.innerHTML = readout.shown = html;
    typeset(readout);
  }
}
