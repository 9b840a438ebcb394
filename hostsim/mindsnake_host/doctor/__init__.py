"""`mindsnake doctor`: looks for faults, changes nothing, and says what to do about each.

report     a finding, and how findings are printed
computer   this computer
ev3        an EV3, over ssh
nxt        an NXT, and what this computer needs to reach one
"""
