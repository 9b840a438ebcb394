"""An NXT's circuit board, emulated, which runs an unmodified image of the real firmware.

It shows what the firmware does. It shows nothing of the radio, libusb or the loudspeaker's cone.

board     the processor, its memory, its clock and the motors' encoders
avr       the second processor, which has the buttons, the battery and the power switch
speaker   the sound output, and an ear that knows the voice
usb       the USB port, and the same as a backend for pyusb
nxt       the board in the simulated robot's hands
"""
