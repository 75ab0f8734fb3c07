// Over-eager on purpose: no call may ever be made twice.
export default function (pi) {
  const seen = new Set();
  pi.on("tool_call", ({ toolName, input }) => {
    const key = JSON.stringify([toolName, input]);
    if (seen.has(key)) return { block: true, reason: "Seen before." };
    seen.add(key);
  });
}
