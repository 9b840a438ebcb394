"""Who works the simulated robot.

bot        plays by ear;  pupil  follows the lesson by ear
hands      a person at a keyboard
script     reads a script;  scripted  carries it out
"""
