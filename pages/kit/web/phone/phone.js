// Ask the room, on a student's phone: the question and its guesses, and then the tally.
import { element } from "../dom.js";
import { tallyOf } from "../tally.js";

const POLL_MS = 2000;
const [heading, question, answers] = [element("h1"), element("p"), element("div")];
const status = element("p", { role: "status" });
document.querySelector("main").append(heading, question, answers, status);
let timer = 0;
let newest = 0;
let refusal = "";
let drawn = ""; // which question, or tally, is on screen

async function ask(asked = {}) {
  clearTimeout(timer);
  const turn = ++newest;
  const state = await fetch(location.pathname, { method: "POST", body: JSON.stringify(asked) })
    .then((response) => response.json())
    .catch(() => null);
  if (turn !== newest) return;
  if (state?.round && state.round !== parseInt(drawn)) refusal = "";
  if ("guess" in asked) refusal = state ? state.refusal : "Your guess did not arrive. Press it again.";
  if (state) show(state);
  else say(refusal || "The server cannot be reached. Trying again…");
  if (!state?.problem) timer = setTimeout(ask, POLL_MS);
}

function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

function show(state) {
  if (state.problem) {
    // A tally stays, with its link, for whoever has not followed that yet.
    if (!answers.querySelector(".rl-tally")) answers.replaceChildren();
    return say(drawn ? "This vote has been closed." : state.problem);
  }
  const wanted = `${state.round} ${state.tally ? "tally" : "question"}`;
  if (wanted !== drawn) draw(state);
  drawn = wanted;
  if (state.tally) return say(`The answer: “${state.guesses[state.answer]}”. If there is another question, it will appear here.`);
  [...answers.children].forEach((button, k) => button.setAttribute("aria-pressed", k === state.mine));
  say(refusal || (state.mine === null ? "Your guess is anonymous." : "Counted. You can change it until the answer is revealed."));
}

function draw(state) {
  [heading.textContent, question.textContent] = [state.title, state.question];
  const explore = state.explore ? element("a", { href: `../${state.explore}` }, "Explore it yourself") : "";
  const buttons = state.guesses.map((text, guess) => element("button", { onclick: () => ask({ guess, round: state.round }) }, text));
  answers.replaceChildren(...(state.tally ? [tallyOf(state), explore] : buttons));
}

ask();
