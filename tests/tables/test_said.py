from random import Random

from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.stock import Moment, Stock
from earpiece.banter.transcript import Said, record

STOCK = Stock()
MOMENT = Moment("mega-spies", "dodge", slots={"spy": "Linda", "enemy": "Guard"})


def test_a_stock_line_is_remembered_over_a_restart_and_a_rereading_until_long_after(lobby):
    table = lobby.create("mega-spies")
    first = STOCK.pick(MOMENT, ContentFilter(), {}, Random(0))
    record(table, {"text": first})
    said = Said(table)
    second = STOCK.pick(MOMENT, ContentFilter(), said.heard(STOCK), Random(0))
    said.add(second)
    assert second != first
    for stock in (STOCK, Stock(), STOCK):
        assert said.heard(stock) == stock.heard_in([first, second]) != {}

    for n in range(1600):
        said.add(second if n == 1000 else f"Model's line {n}.")
    assert said.heard(STOCK) == STOCK.heard_in([second], 1002)
    assert (first in said, second in said) == (False, True)
