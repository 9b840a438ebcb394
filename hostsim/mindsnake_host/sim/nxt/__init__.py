"""A virtual NXT, at the level of bytes, under the real bridge and the real nxt-python.

It shares no constant with the bridge, so that the two cannot agree on a mistake.

rig        the wiring of `mindsnake nxt`, on virtual time
machine    the whole brick: its link, its clock and its faults
firmware   answers telegrams, with its  flash,  buttons  and  speaker
"""

from mindsnake_host.sim.nxt.machine import VirtualNxt
from mindsnake_host.sim.nxt.rig import NxtRig

__all__ = ["NxtRig", "VirtualNxt"]
