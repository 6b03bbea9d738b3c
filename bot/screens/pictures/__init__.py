"""Pictures, as PNG bytes. They hold no words, so one picture serves every language.

Pillow takes time and memory to load: import these modules only when a picture is wanted.
"""
