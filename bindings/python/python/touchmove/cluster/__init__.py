"""Perft on a Dask cluster. `python -m touchmove.cluster --help` describes the command."""

try:
    import distributed  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("touchmove.cluster needs Dask: install touchmove[dask]") from missing

from touchmove.cluster._count import perft

__all__ = ["perft"]
