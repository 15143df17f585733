"""Says what to install when an optional library is missing."""

from importlib.util import find_spec

from qtreebank.errors import QtreebankError


def require(extra: str, *modules: str) -> None:
    """Raise unless the modules, which come with this extra, can be imported."""
    for module in modules:
        try:
            found = find_spec(module)
        except ImportError:
            found = None
        if not found:
            raise QtreebankError(f'this needs {module}: pip install ".[{extra}]" in a clone')
