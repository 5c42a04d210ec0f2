// What Streamlit says of its connection, in an attribute meant for its own tests. Without it, a page
// catches up with a restarted server at the next change.

// Returns a function that stops the watching.
export function whenConnected(act) {
  const app = document.querySelector(".stApp") ?? document.body;
  const observer = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && act());
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => observer.disconnect();
}
