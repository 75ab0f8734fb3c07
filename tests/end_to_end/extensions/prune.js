// A context pruner: the model keeps only its three latest results.
export default function (pi) {
  pi.on("context", ({ messages }) => {
    const old = new Set(messages.filter(({ role }) => role === "toolResult").slice(0, -3));
    const stub = [{ type: "text", text: "[pruned]" }];
    return { messages: messages.map((message) => (old.has(message) ? { ...message, content: stub } : message)) };
  });
}
