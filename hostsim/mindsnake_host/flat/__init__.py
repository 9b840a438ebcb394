"""Four flat snakes on the cube's engine. They live here so that the brick never loads them.

rules      the four rule sets
steering   buttons and taps, in place of the head
menu       starts a game at any press, and has tones in place of speech
"""

from mindsnake.games import TABLE, Row

NAMES = ("matrix", "plc", "touch", "feast")
TABLE.extend(Row(name, f"{__name__}.rules.{name.capitalize()}") for name in NAMES)
