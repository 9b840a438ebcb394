"""The snake.

rules, game   the rule sets; a snake that follows them;  course  a race's food
playing       the phase that plays it, once  rest_pose  has begun a lesson
move_clock    when the snake moves
narrator      what to say
teacher       the narrator of the lesson, with its  lesson_plan
"""
