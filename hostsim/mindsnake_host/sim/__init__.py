"""The simulator. `simulate` and `Simulation` are public.

robot, head   the one simulated robot, on virtual time
players/      who works it: a script, the bot, or hands at a keyboard
rig           what stands between it and the game:  direct,  ev3/  or  nxt/
runner        a whole run;  simulation  steps through one
"""

from mindsnake_host.sim.runner import simulate
from mindsnake_host.sim.simulation import Simulation

__all__ = ["Simulation", "simulate"]
