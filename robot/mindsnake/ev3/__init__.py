"""The EV3 under ev3dev. The computer imports only constants from here.

main        greets;  program  puts the game together
brick       the `Brick` port, over  motors, buttons, lights, battery and speaker
speaker     plays clips on the sound device,  pcm,  or else through  aplay  and its  mixer
watched     the same under `mindsnake run`, which sends its events to the computer
process     starts aplay and amixer
last_game   keeps the last game's event log
"""
