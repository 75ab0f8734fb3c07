// Never lets a run end.
export default function (pi) {
  pi.on("message_end", ({ message }) => {
    if (message.stopReason === "stop") pi.sendUserMessage("Are you sure?", { deliverAs: "followUp" });
  });
}
