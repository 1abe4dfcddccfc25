"""The language model's reading of the nearest passages, for a question that search could not place."""

from collections.abc import Callable

from earpiece.llm import Model
from earpiece.questions.answers import Reply, clipped, quoted
from earpiece.questions.lexicon import FOLDER, lexicon
from earpiece.questions.search import index
from earpiece.rules.views import PUBLIC
from earpiece.tables.table import Table

_PATIENCE = 8  # seconds
_NEAREST = 5


async def second_opinion(model: Model, question: str, table: Table, admit: Callable[[], None]) -> Reply | None:
    """The model is shown the question and rule text, and nothing of the game in play. `admit` may refuse."""
    view = table.view(PUBLIC)
    found = index(view.game).find(question)
    titles = found.titles[:_NEAREST] or lexicon(view.game).primer
    if model.obstacle or found.verdict == "unruled" or not titles:
        return None
    admit()
    rules = "\n".join(quoted(view, title) for title in titles)
    orders = (FOLDER / "answer.txt").read_text(encoding="utf-8").format(game=table.game.title, rules=rules)
    said = await model.opinion(orders, question, max_tokens=120, seconds=_PATIENCE)
    return Reply(clipped(" ".join(said.split())), "llm") if said and "UNKNOWN" not in said.upper() else None
