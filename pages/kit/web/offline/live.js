// Stands in for live.js where there is no server: a change goes straight to page.js.

let counter = 0;

export const live = Object.assign(new EventTarget(), { dragging: false, onChange: () => {} });
export const uniqueName = () => `offline${++counter}`;
export const isBusy = () => true; // or charts would go back to their first frame, as for a rerun
export const isPending = () => false;
export const isAhead = () => false;
export const expect = () => {};

export function send(changes, how = "commit") {
  live.dragging = how === "drag";
  live.onChange(changes);
  if (!live.dragging) live.dispatchEvent(new Event("idle"));
}
