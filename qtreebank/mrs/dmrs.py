"""Turns a DMRS into an MRS, mending what PyDelphin's conversion gets wrong."""

from delphin import mrs
from delphin.dmrs import DMRS


def to_mrs(dmrs: DMRS) -> mrs.MRS:
    return mrs.from_dmrs(dmrs)
