import pytest


@pytest.fixture(scope="session")
def parser():
    from naturalli.syntax import load_parser

    return load_parser()


@pytest.fixture(scope="session")
def lexicon():
    from naturalli.lexicon import load

    return load()
