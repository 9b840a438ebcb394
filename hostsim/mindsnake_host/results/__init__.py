"""A class's results. All but `bricks` and `gathering` need only the standard library.

players    who has played, and their games
checks     whether a log's moves bear out what it claims
hand_ins   the players in the files that pupils hand in
computer   the players on this computer
bricks     the players on EV3s, read once or watched
gathering  all of those together
ranking    the tables
text       the tables for a terminal;  saving  their logs in a folder
"""
