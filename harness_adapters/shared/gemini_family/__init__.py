"""What Qwen Code, a fork of Gemini CLI, still has in common with it."""
