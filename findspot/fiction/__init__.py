"""A fictional case to try Findspot on. No name in it is meant to be anyone's.

The files in `story/` are written out, and are the same for any seed. Around them, `trade` invents
a wider trade with a pattern to learn, and `photographs` draws the pictures that they name.
"""
