import sys

import pytest
from interface import LISTINGS, stored


@pytest.mark.parametrize("name", LISTINGS)
def test_the_interface_only_grows_and_its_listing_keeps_up(name):
    if name == "c" and sys.maxsize < 2**32:
        pytest.skip("the stored layouts are those of 64-bit machines")
    today = set(LISTINGS[name]())
    assert sorted(stored(name) - today) == [], "programs may rely on these"
    assert sorted(today - stored(name)) == [], "in tests/, run: python -m interface"
