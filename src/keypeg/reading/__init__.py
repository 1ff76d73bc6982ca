"""The one reader of what people type, paste and save.

`rows` is the way in. It has `transcripts` cut a text into rows, by what `lines` and `tables` make
of each line, and then reads each row with `codes` and `scores`. `boards` works out the board of a
paste by reading it on many. All of them take their vocabulary from `words`.
"""
