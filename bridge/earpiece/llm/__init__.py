"""The language model, behind any OpenAI-compatible address. Nothing is sent until the GM chooses one."""

from earpiece.llm.chat import Message
from earpiece.llm.faults import Fault
from earpiece.llm.model import Model

__all__ = ["Fault", "Message", "Model"]
