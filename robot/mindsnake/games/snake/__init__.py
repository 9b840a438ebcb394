"""The snake.

rules           the rule sets
game            their numbers, and a snake that follows them
course          a race's food
playing         the phase that plays a game
move_clock      when the snake moves
narrator        what to say
lesson          the lesson's rule sets and phases
teacher         the lesson's narrators
lesson_plan     the lesson's tasks
flat            the four rule sets for a flat board
flat_menu       their menu, and their tones
flat_steering   their buttons and taps
missions/       a ladder of short tasks
"""
