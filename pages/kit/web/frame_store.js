// The frames that this browser has, and fetching those that it lacks.

const LONGEST_MS = 3000;
const MOST_CHARACTERS = 20_000_000;

const kept = new Map(); // by key, the oldest first
let characters = 0;
let newest = { shown: {}, checksums: {} }; // the server leaves out charts that are as in this one

// As in snapshot.py, so letting go of a slider does not make its frames useless.
function keyOf({ page, fixed, values }, changes) {
  const settings = Object.entries({ ...values, ...changes }).map(([key, value]) => `${key}=${value}`);
  return JSON.stringify([page, fixed, settings.sort()]);
}

export const keptFrame = (host, changes) => kept.get(keyOf(host, changes));

export function keep(host, changes, frame) {
  if (!frame.lasting || keptFrame(host, changes)) return;
  kept.set(keyOf(host, changes), frame);
  characters += frame.size;
  for (const [key, { size }] of kept) {
    if (characters <= MOST_CHARACTERS) break;
    kept.delete(key);
    characters -= size;
  }
}

// Resolves to null if the server cannot draw this frame, or cannot be reached.
export async function fetchFrame({ token, page }, changes, ahead = false) {
  const known = newest;
  try {
    const response = await fetch(new URL("reglab/frame", document.baseURI), {
      method: "POST",
      body: JSON.stringify({ token, page, changes, ahead, have: known.checksums }),
      signal: AbortSignal.timeout(LONGEST_MS),
    });
    if (response.status !== 200) return null;
    const text = await response.text();
    const frame = { ...JSON.parse(text), size: text.length };
    for (const name in frame.checksums) frame.shown[name] ??= known.shown[name];
    return (newest = frame);
  } catch {
    return null;
  }
}
