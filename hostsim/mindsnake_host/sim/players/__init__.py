"""Who works the simulated robot.

bot        plays by ear;  pupil  follows the lesson by ear, and  catcher  the fly
climber    plays a mission by ear
own        runs a pupil's bot, which has the  verbs  of a Simulation
script     reads a script;  scripted  carries it out
"""
