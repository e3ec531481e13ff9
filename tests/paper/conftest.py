import pytest
from mpmath import mp


@pytest.fixture(autouse=True)
def _oracle_precision():
    with mp.workdps(30):
        yield
