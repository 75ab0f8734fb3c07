"""Each vendor's own SDK, taking one turn and then sending it back with its results, as a harness would."""

import json

import anthropic
import openai
from google import genai
from google.genai import types
from openai.lib.streaming.chat import ChatCompletionStreamState

from snagbench.wire import NativeCall, Reply

SCHEMA = {"type": "object", "properties": {"command": {"type": "string"}}}


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Chat:
    errors = (openai.APIError,)

    def __init__(self, url):
        self.client = openai.OpenAI(
            base_url=f"{url}/v1", api_key="dummy", max_retries=0, _strict_response_validation=True
        )
        self.history = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "hello"}]

    def turn(self, stream):
        tools = [{"type": "function", "function": {"name": "bash", "parameters": SCHEMA}}]
        options = {"model": "m", "messages": self.history, "tools": tools}
        if stream:
            state = ChatCompletionStreamState()
            for chunk in self.client.chat.completions.create(
                **options, stream=True, stream_options={"include_usage": True}
            ):
                state.handle_chunk(chunk)
            done = state.current_completion_snapshot
        else:
            done = self.client.chat.completions.create(**options)
        message = done.choices[0].message
        calls = tuple(
            NativeCall(c.id, c.function.name, c.function.arguments) for c in message.tool_calls or ()
        )
        self.history += [message.to_dict(exclude_none=True)]
        self.history += [{"role": "tool", "tool_call_id": c.id, "content": "ok"} for c in calls]
        length, usage = done.choices[0].finish_reason == "length", done.usage
        thinking = getattr(message, "reasoning_content", "")
        return Reply(
            thinking, message.content or "", calls, length, usage.prompt_tokens, usage.completion_tokens
        )

    def models(self):
        return [model.id for model in self.client.models.list()], self.client.models.retrieve("x").id


class Failed(Exception):
    """The Responses SDK hands a failure over as an event, where the others raise."""


class Responses(Chat):
    errors = (openai.APIError, Failed)

    def __init__(self, url):
        super().__init__(url)
        del self.history[0]

    def turn(self, stream):
        tools = [{"type": "function", "name": "bash", "parameters": SCHEMA}, {"type": "web_search"}]
        options = {"model": "m", "instructions": "Be brief.", "input": self.history, "tools": tools}
        if stream:
            with self.client.responses.stream(**options) as events:
                seen = list(events)
            assert [event.sequence_number for event in seen] == list(range(len(seen)))
            done = seen[-1].response
            if done.error:
                raise Failed(done.error.message)
            assert (
                "".join(e.delta for e in seen if e.type == "response.output_text.delta") == done.output_text
            )
        else:
            done = self.client.responses.create(**options)
        calls = tuple(
            NativeCall(i.call_id, i.name, i.arguments) for i in done.output if i.type == "function_call"
        )
        self.history += [item.to_dict(exclude_none=True, warnings=False) for item in done.output]
        self.history += [{"type": "function_call_output", "call_id": c.id, "output": "ok"} for c in calls]
        thinking = "".join(item.summary[0].text for item in done.output if item.type == "reasoning")
        length, usage = done.status == "incomplete", done.usage
        return Reply(thinking, done.output_text, calls, length, usage.input_tokens, usage.output_tokens)

    def count(self, text):
        return self.client.responses.input_tokens.count(model="m", input=text).input_tokens


class Anthropic(Chat):
    errors = (anthropic.APIError,)

    def __init__(self, url):
        self.client = anthropic.Anthropic(
            base_url=url, api_key="dummy", max_retries=0, _strict_response_validation=True
        )
        self.history = [{"role": "user", "content": "hello"}]

    def turn(self, stream):
        tools = [{"name": "bash", "input_schema": SCHEMA}]
        options = {
            "model": "m",
            "max_tokens": 99,
            "system": "Be brief.",
            "messages": self.history,
            "tools": tools,
        }
        # The beta client adds `?beta=true`, as Claude Code does.
        if stream:
            with self.client.beta.messages.stream(**options) as events:
                done = events.get_final_message()
        else:
            done = self.client.messages.create(**options)
        blocks = done.content
        calls = tuple(NativeCall(b.id, b.name, compact(b.input)) for b in blocks if b.type == "tool_use")
        results = [{"type": "tool_result", "tool_use_id": c.id, "content": "ok"} for c in calls]
        self.history += [{"role": "assistant", "content": blocks}, {"role": "user", "content": results}]
        thinking = "".join(block.thinking for block in blocks if block.type == "thinking")
        text = "".join(block.text for block in blocks if block.type == "text")
        length, usage = done.stop_reason == "max_tokens", done.usage
        return Reply(thinking, text, calls, length, usage.input_tokens, usage.output_tokens)

    def count(self, text):
        messages = [{"role": "user", "content": text}]
        return self.client.beta.messages.count_tokens(model="m", messages=messages).input_tokens


class Gemini:
    errors = (genai.errors.APIError,)

    def __init__(self, url):
        self.client = genai.Client(api_key="dummy", vertexai=False, http_options={"base_url": url})
        self.history = [types.UserContent("hello")]

    def turn(self, stream):
        tool = types.Tool(function_declarations=[{"name": "bash", "parameters_json_schema": SCHEMA}])
        config = {"system_instruction": "Be brief.", "tools": [tool]}
        options = {"model": "m", "contents": self.history, "config": config}
        models = self.client.models
        chunks = (
            list(models.generate_content_stream(**options))
            if stream
            else [models.generate_content(**options)]
        )
        contents = [chunk.candidates[0].content for chunk in chunks]
        parts = [part for content in contents for part in content.parts]
        calls = tuple(NativeCall(c.id, c.name, compact(c.args)) for p in parts if (c := p.function_call))
        # This helper gives a response no id.
        results = [types.Part.from_function_response(name=c.name, response={"output": "ok"}) for c in calls]
        self.history += [*contents, types.Content(role="user", parts=results)]
        thinking = "".join(part.text for part in parts if part.thought)
        text = "".join(part.text or "" for part in parts if not part.thought)
        self.finish, usage = chunks[-1].candidates[0].finish_reason, chunks[-1].usage_metadata
        length = self.finish == "MAX_TOKENS"
        return Reply(thinking, text, calls, length, usage.prompt_token_count, usage.candidates_token_count)

    def count(self, text):
        return self.client.models.count_tokens(model="m", contents=text).total_tokens

    def models(self):
        names = [model.name.removeprefix("models/") for model in self.client.models.list()]
        return names, self.client.models.get(model="x").name.removeprefix("models/")


SDKS = {"openai-chat": Chat, "openai-responses": Responses, "anthropic": Anthropic, "gemini": Gemini}
