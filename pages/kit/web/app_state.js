// What Streamlit says of itself, in attributes meant for its own tests. Without them a page counts
// as at rest, and after a restart of the server it catches up at the next change.

const app = () => document.querySelector(".stApp") ?? document.body;

export const isRunning = () => (app().dataset.testScriptState ?? "notRunning") !== "notRunning";

// Each returns a function that stops the watching.
export const whenRunningChanges = (act) => watch("data-test-script-state", act);

export const whenConnected = (act) =>
  watch("data-test-connection-state", () => app().dataset.testConnectionState === "CONNECTED" && act());

function watch(attribute, act) {
  const observer = new MutationObserver(act);
  observer.observe(app(), { attributeFilter: [attribute] });
  return () => observer.disconnect();
}
