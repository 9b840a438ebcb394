"""Everything that runs on the computer. Each line below imports only from lines further down.

cli                      the `mindsnake` command
web, site                the server of the page; the page as plain files
page, terminal           the two fronts
doctor                   the doctor's checks
results                  a class's tables
live, languages          the session and the words that the page and the terminal share
controls                 what a player steers with: keys, touch, a phone or a plugged brick
sim                      the simulated robot, its players and the virtual bricks
ev3, nxt                 real bricks: deploying to an EV3, and the bridge to an NXT
stock_ev3                the bytes for an EV3 that has LEGO's own firmware
session, logs            wiring a game; event logs
class_start              when today's class began
voices                   the voices
files, errors
"""
