"""The game itself. It runs on the EV3's Python 3.5 and, unchanged, on the computer.

games/                the table of games, and each game;  rules  what each tells about itself
cube                  the cells
head, steering        from the motors' counts to a direction
announcer             what to say first;  clips  all that can be said
controller, phases    join all these;  events  are what they tell the world
brick, loop           the port that every robot fills, and one step on it
saved, store          settings and records, in memory and on disk
entries               what their files may hold
history, result       the games' logs, and what a log's moves come to
ev3, remote           the EV3's side of the port; what the computer runs there over ssh
compat                what a brick's Python 3.5 lacks
"""

__version__ = "1.3.0"
