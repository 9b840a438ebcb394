"""Four flat snakes on the cube's engine. They live here so that the brick never loads them.

rules      the four rule sets
steering   buttons and taps, in place of the head
menu       starts a game with that steering, and with tones in place of speech
"""
