import pytest
from markdown_it import MarkdownIt

from earpiece.missions.debrief import Section, markdown


@pytest.mark.parametrize("name", ["1969.", "7) Up", "# One", "- Dash", "+ Plus", "> Quote", "*Star*", "[a](b)", "<b>"])
def test_a_name_stays_text_in_the_debrief(name):
    text = f"{name} was there."
    tokens = MarkdownIt().parse(markdown("Title", [Section("Heading", [text], [text])]))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert [[(part.type, part.content) for part in parts] for parts in inline[2:]] == [[("text", text)]] * 2
