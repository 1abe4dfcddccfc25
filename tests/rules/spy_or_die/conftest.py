import pytest

from tests.rules.spy_or_die.cast import mission


@pytest.fixture
def solo():
    return mission("ida")


@pytest.fixture
def team():
    return mission("ida", "max", "zed")
