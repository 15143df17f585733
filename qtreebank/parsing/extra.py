"""Says what to install when Stanza or the sentence splitter is missing."""

from importlib.util import find_spec

from qtreebank.errors import QtreebankError


def require(purpose: str, *libraries: str) -> None:
    """Raise a `QtreebankError` unless the libraries are there. None of them is imported."""
    if missing := [name for name in libraries if not find_spec(name)]:
        install = 'pip install ".[constituency]" in a clone'
        raise QtreebankError(f"{purpose} needs {' and '.join(missing)}: {install}")
