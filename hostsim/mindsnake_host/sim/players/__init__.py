"""Who works the simulated robot.

bot        plays by ear;  pupil  follows the lesson by ear, and  catcher  the fly
hands      a person at a keyboard
script     reads a script;  scripted  carries it out
"""
