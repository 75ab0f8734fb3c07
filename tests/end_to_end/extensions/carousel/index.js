// A loop blocker that shares no code or wording with the bench's own. CAROUSEL_LAPS is its knob.
import equal from "fast-deep-equal";

export default function (pi) {
  const laps = Number(process.env.CAROUSEL_LAPS ?? 2);
  const trail = [];
  pi.on("tool_result", ({ input, content }) => {
    trail.push({ input, content });
  });
  pi.on("tool_call", ({ input }) => {
    const recent = trail.slice(-2 * laps);
    const circling = recent.length === 2 * laps && recent.every((step, i) => equal(step, recent[i % 2]));
    if (circling && equal(input, recent[0].input)) return { block: true, reason: "Off the carousel, please." };
  });
}
