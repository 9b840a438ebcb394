"""The two robots. They share a carrier, and differ where their motors and their sets do."""

from build_instructions.designs.ev3 import EV3
from build_instructions.designs.nxt import NXT

__all__ = ["EV3", "MODELS", "NXT"]

MODELS = (EV3, NXT)
