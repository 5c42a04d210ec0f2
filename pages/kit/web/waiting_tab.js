// Stands in for the open tab while that is out of sight, and asks for it once it is seen.
import { isRunning, whenRunningChanges } from "./app_state.js";
import { element, mounted } from "./dom.js";
import { isBusy, live, send } from "./live.js";

export default mounted((parent) => {
  const note = element("p", { class: "rl-waiting-tab" }, "Loading…");
  parent.append(note);
  let seen = false;
  let asked = false;

  function ask() {
    // A rerun now would cut short whatever the page is working on.
    if (!seen || asked || isBusy() || isRunning()) return;
    asked = true;
    send({ reveal: true });
  }

  const watching = new IntersectionObserver((entries) => {
    seen = entries.at(-1).isIntersecting;
    asked &&= seen;
    ask();
  });
  watching.observe(note);
  const stopWatching = whenRunningChanges(ask);
  live.addEventListener("idle", ask);

  return {
    update() {},
    destroy() {
      watching.disconnect();
      stopWatching();
      live.removeEventListener("idle", ask);
    },
  };
});
