"""The game itself. It runs on the EV3's Python 3.5 and, unchanged, on the computer.

cube, rules, game     the cells; the rule sets; a snake that follows them;  course  a race's food
head, steering        from the motors' counts to a direction
move_clock            when the snake moves
narrator, announcer   what to say, and what to say first;  clips  all that can be said
teacher               the narrator of the lesson, with its  lesson_plan
controller, phases    join all these;  events  are what they tell the world
brick, loop           the port that every robot fills, and one step on it
saved, store          settings and records, in memory and on disk;  history  the games' logs
ev3, remote           the EV3's side of the port; what the computer runs there over ssh
compat
"""

__version__ = "1.1.0"
