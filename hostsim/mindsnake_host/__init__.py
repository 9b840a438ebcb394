"""Everything that runs on the computer. Each line below imports only from lines further down.

cli                      the `mindsnake` command
web, terminal            the page and the terminal
doctor, results          the doctor's checks; the class's table of results
keyboard, languages      the keys and the words that the page and the terminal share
sim                      the simulated robot, its players and the virtual bricks
ev3, nxt                 real bricks: deploying to an EV3, and the bridge to an NXT
session, logs            wiring a game; event logs
flat, voices             the flat games; the voices
files, errors
"""
