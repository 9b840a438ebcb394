"""A virtual EV3: the unchanged on-brick program, in its own process, with the real
python-ev3dev2. It needs fork and FIFOs, which Windows lacks.

rig       starts the program, as brickrun would
shim      runs inside that process, and hands every device call to the machine
machine   the brick, with its  sysfs  and its screen,  console
alsa      its sound card, with aplay and amixer;  pcm  the same card's kernel device
ear       what is heard of either
"""
