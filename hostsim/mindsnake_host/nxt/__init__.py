"""The game on a stock NXT, with the controller on the computer.

routes    how to reach a brick: USB, Bluetooth, a serial device
link      telegrams over a route, each with a deadline
device    what is asked of the firmware, through nxt-python
hold      holding a brick: the menu's lock, reconnecting, letting go
pack      a voice as NXT files;  upload  keeps them in the flash
sounds    clips on the brick's speaker, or on the computer's
bridge    the `Brick` port
play      puts a game on it
"""
