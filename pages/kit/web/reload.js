// Keeps a tab's files through a reload. The server gives a new visit what the holder of an
// earlier one's token had, and only this tab's own storage holds that token.
import { isBusy, send } from "./live.js";

const KEY = "reglab-visit";
let asked = null;

export function resumeVisit({ token, holds_files }) {
  try {
    const kept = sessionStorage.getItem(KEY);
    if (kept && kept !== token && kept !== asked) send({ resume: (asked = kept) });
    else if (holds_files) sessionStorage.setItem(KEY, token);
    else if (!isBusy()) sessionStorage.removeItem(KEY);
  } catch (error) {
    // A browser may deny storage to an embedded page, which then starts afresh.
    if (error.name !== "SecurityError") throw error;
  }
}
