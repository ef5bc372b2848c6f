// What was filled in, so that Back from a started game finds it there again.
const cameBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

export const kept = (name) => (cameBack ? history.state?.[name] : undefined);

export function keep(name, value) {
  history.replaceState({ ...history.state, [name]: value }, "");
}
