"""The providers that the panel offers by name. None names a model, since those come and go."""

from msgspec import Struct


class Preset(Struct, frozen=True):
    name: str
    url: str
    keys: str = ""  # the page that gives out keys; servers on this computer need none


OPENAI = Preset("OpenAI", "https://api.openai.com/v1", "https://platform.openai.com/api-keys")
ANTHROPIC = Preset("Anthropic", "https://api.anthropic.com/v1", "https://platform.claude.com/settings/keys")
LOCAL = (
    Preset("Ollama", "http://127.0.0.1:11434/v1"),
    Preset("LM Studio", "http://127.0.0.1:1234/v1"),
    Preset("llama.cpp", "http://127.0.0.1:8080/v1"),
)
PRESETS = (
    *LOCAL,
    Preset("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "https://aistudio.google.com/apikey"),
    Preset("Groq", "https://api.groq.com/openai/v1", "https://console.groq.com/keys"),
    OPENAI,
    ANTHROPIC,
    Preset("OpenRouter", "https://openrouter.ai/api/v1", "https://openrouter.ai/settings/keys"),
)
