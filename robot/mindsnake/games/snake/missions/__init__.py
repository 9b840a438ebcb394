"""The missions: a ladder of short tasks for the snake.

plan      each mission, as data
rules     their rule sets, and one mission's game
ladder    where the player stands on the ladder
guide     the words for a mission
"""
