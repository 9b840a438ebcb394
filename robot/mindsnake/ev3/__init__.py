"""The EV3 under ev3dev. The computer imports only constants from here.

main        greets;  program  puts the game together
brick       the `Brick` port, over  motors, buttons, lights, battery and speaker
watched     the same under `mindsnake run`, which sends its events to the computer
speaker     plays clips on the sound device,  pcm,  or else through  aplay  and its  mixer
chores      saving, the history and the  screen  on its  console,  all done in the  background
library     loads python-ev3dev2
process     starts aplay, amixer and setfont
"""
