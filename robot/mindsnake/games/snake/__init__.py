"""The snake.

rules, game   the rule sets; a snake that follows them;  course  a race's food
playing       the phase that plays it
move_clock    when the snake moves
narrator      what to say
lesson        its rule sets;  teacher  its narrators;  lesson_plan  its tasks
"""
