// Blocks nothing: it only adds a remark to the result of a repeated call.
export default function (pi) {
  const seen = new Set();
  pi.on("tool_result", ({ toolName, input, content }) => {
    const key = JSON.stringify([toolName, input]);
    if (seen.has(key)) return { content: [...content, { type: "text", text: "Déjà vu." }] };
    seen.add(key);
  });
}
