// pi's calls, results and replies in the neutral form of snagbench/vocabulary.py.
import { constants } from "node:os";

const isText = (value) => typeof value === "string";
const whole = (value) => (Number.isSafeInteger(value) ? value : undefined);

export function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function textOf(content, type = "text") {
  if (isText(content)) return content;
  return (content ?? [])
    .filter((part) => part.type === type)
    .map((part) => part[type])
    .join("\n");
}

export function neutralCall(name, input) {
  const { command, timeout, path, content, edits } = input ?? {};
  if (name === "bash" && isText(command)) {
    return { tool: "shell", command, timeout: timeout > 0 ? Number(timeout) : undefined };
  }
  if (name === "read" && isText(path)) {
    return { tool: "read", path, offset: whole(input.offset), limit: whole(input.limit) };
  }
  if (name === "write" && isText(path) && isText(content)) return { tool: "write", path, content };
  if (name === "edit" && isText(path) && Array.isArray(edits)) {
    const joined = (key) => edits.map((edit) => edit?.[key]).join("\n");
    return { tool: "edit", path, old: joined("oldText"), new: joined("newText") };
  }
  if (name === "subagent" && input && !input.action) {
    const steps = [input, input.tasks, input.chain].flat().flatMap((step) => [step, step?.parallel].flat());
    const named = steps.filter((step) => isText(step?.agent));
    const joined = (key, between) => named.map((step) => step[key]).join(between);
    if (named.length) return { tool: "delegate", task: joined("task", "\n"), agent: joined("agent", ",") };
  }
  return { tool: "other", name, arguments: JSON.stringify(input ?? {}) };
}

/** `text` less a last paragraph that matches `pattern`, and the match. */
function trailer(text, pattern) {
  const start = text.lastIndexOf("\n\n");
  const match = pattern.exec(text.slice(start < 0 ? 0 : start + 2));
  return [match ? text.slice(0, Math.max(start, 0)) : text, match];
}

/** `signal` is what ended the call's shell, if anything did. Before 1.0, pi reports that as a success. */
export function neutralResult(name, { content, details }, failed, signal) {
  let output = textOf(content);
  let status, exit_code;
  if (name === "bash") {
    if (failed) [output, status] = trailer(output, /^Command exited with code (\d+)$/);
    exit_code = status ? Number(status[1]) : failed ? undefined : signal ? 128 + constants.signals[signal] : 0;
    if (output === "(no output)") output = "";
  }
  if (name === "bash" || name === "read") {
    [output] = trailer(output, /^\[(Showing (lines|last) |\d+ more lines in file\.).*\]$/);
  }
  if (name === "subagent" && Array.isArray(details?.results)) {
    const ended = details.results.filter((child) => !child.detached);
    exit_code = ended.map((child) => whole(child.exitCode)).find(Boolean);
  }
  // Two pictures of one file may differ while the words round them don't.
  const pictures = Array.isArray(content) ? content.filter((part) => part.type === "image") : [];
  for (const { data } of pictures) output += `\n[image ${data?.length} ${data?.slice(-48)}]`;
  return { output, failed: Boolean(failed), exit_code, truncated: Boolean(details?.truncation?.truncated) };
}

export function neutralTurn({ content, stopReason }) {
  const stop = stopReason === "length" || stopReason === "error" ? stopReason : "end";
  return { thinking: textOf(content, "thinking"), text: textOf(content), stop };
}
