// Shows a frame: new props for the charts, and new HTML for the readouts. frames.py says why.
import { typeset } from "./formulas.js";

export const charts = new Map(); // name -> function that shows new props

export function showFrame({ shown: frame }) {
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
